from PyQt5.QtWidgets import QApplication, QLabel, QPushButton, QVBoxLayout, QWidget

app = QApplication([])
counts = []


class Button(QPushButton):
    def mousePressEvent(self, _, count="1"):
        counts.append(count)
        note.setText(f"Counts: {''.join(counts)}")

    def mouseDoubleClickEvent(self, event):
        self.mousePressEvent(event, "2")


window = QWidget(windowTitle="Form")
column = QVBoxLayout(window)
column.addWidget(note := QLabel("Counts: "))
column.addWidget(Button("Wide"))
window.resize(300, 100)
window.show()
app.exec()
