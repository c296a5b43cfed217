import sys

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
column.addWidget(wide := Button("Wide", minimumHeight=30))
window.resize(300, 100)
window.show()
if "overlapped" in sys.argv:
    for top in (0, wide.height() // 2 + 4):
        neighbour = QPushButton("Delete", window)
        neighbour.setGeometry(wide.x(), wide.y() + top, wide.width(), wide.height() // 2 - 4)
        neighbour.show()
app.exec()
