# A Qt window with a log full of errors. F2 says "Done", and shows what the argument names.
import sys
from PyQt5 import QtWidgets as widgets

app = widgets.QApplication([])
window = widgets.QWidget(windowTitle="Notes")
column = widgets.QVBoxLayout(window)
status = widgets.QLabel("0 errors")
column.addWidget(widgets.QPlainTextEdit("Error: could not reach the host", readOnly=True))
column.addWidget(status)
shown = {
    "box": lambda: widgets.QMessageBox.warning(window, "Notes", "Could not save the notes"),
    "label": lambda: column.addWidget(widgets.QLabel("Could not save the notes")),
    "about": lambda: widgets.QMessageBox.about(window, "About Notes", "Version 1"),
}


def on_key():
    status.setText("Done")
    shown[sys.argv[1]]()


widgets.QShortcut("F2", window, on_key)
window.show()
app.exec()
