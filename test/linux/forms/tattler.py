"""Shows the texts in a JSON file wherever an app can: in its title, labels, a field, twin buttons, an alert and a mark."""
import json
import os
import sys

from PyQt5 import QtCore, QtGui
from PyQt5 import QtWidgets as W

with open(sys.argv[1], encoding="utf-8") as file:
    texts = json.load(file)
app = W.QApplication([])
window = W.QWidget(windowTitle=texts[0])
grid = W.QGridLayout(window)
labels = [W.QLabel(text, textFormat=QtCore.Qt.PlainText) for text in texts]
twins = [W.QPushButton("Twin", accessibleName=texts[2]) for _ in range(2)]
for index, widget in enumerate([W.QLineEdit(texts[1]), *twins, *labels]):
    widget.setFixedSize(80, 30)
    grid.addWidget(widget, index // 8, index % 8)
alert = W.QMessageBox(W.QMessageBox.Critical, "Error", texts[3], parent=window, informativeText=" ".join(texts[4:12]))


def mark():
    with open(os.environ["APPRIG_MARKS"], "a", encoding="utf-8") as marks:
        print(json.dumps({"name": "said", "text": texts[4]}), file=marks)


W.QShortcut(QtGui.QKeySequence("F2"), window, alert.show)
W.QShortcut(QtGui.QKeySequence("F3"), window, mark)
window.show()
app.exec_()
