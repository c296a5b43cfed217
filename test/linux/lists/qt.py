#!/usr/bin/python3
# Usage: qt.py VERSION KIND ROWS. The twin of gtk3.c, for Qt 5 or 6.
import importlib
import sys

version, kind, rows = sys.argv[1], sys.argv[2], int(sys.argv[3])
core, gui, widgets = (importlib.import_module(f"PyQt{version}.Qt{name}") for name in ("Core", "Gui", "Widgets"))
app = widgets.QApplication([])
names = [f"Row {row}" for row in range(1, rows + 1)]
window = widgets.QWidget(windowTitle="Lists")

if kind == "box":
    view, content = widgets.QScrollArea(), widgets.QWidget()
    column = widgets.QVBoxLayout(content)
    for name in names:
        column.addWidget(widgets.QLabel(name))
    view.setWidget(content)
else:
    view = {"list": widgets.QListView, "table": widgets.QTableView, "tree": widgets.QTreeView}[kind]()
    model = core.QStringListModel(names)
    view.setModel(model)
    if kind == "list":
        view.setUniformItemSizes(True)

layout = widgets.QVBoxLayout(window)
layout.setContentsMargins(60, 60, 60, 60)
layout.addWidget(view)
bar = view.verticalScrollBar()
actions = {
    "End": lambda: bar.setValue(bar.maximum()),
    "Home": lambda: bar.setValue(0),
    "F2": lambda: widgets.QMessageBox.critical(window, "Error", "Could not save"),
    "F3": lambda: widgets.QDialog(window, windowTitle="Options").show(),
}
for key, action in actions.items():
    (gui if version == "6" else widgets).QShortcut(gui.QKeySequence(key), window).activated.connect(action)
window.resize(400, 300)
window.show()
app.exec()
