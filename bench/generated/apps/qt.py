import importlib
import os

core, gui, widgets = (importlib.import_module(f"{os.environ['QT_BINDING']}.Qt{part}") for part in ["Core", "Gui", "Widgets"])
Qt = core.Qt


class Drawing(widgets.QWidget):
    def paintEvent(self, _):
        gui.QPainter(self).drawText(2, 20, self.text)


class Toolkit(core.QObject):
    def __init__(self, app):
        self.application = widgets.QApplication(["app"], quitOnLastWindowClosed=False)
        super().__init__()
        self.app = app
        self.watched = {}

    def run(self):
        self.application.exec()

    def after(self, ms, task):
        core.QTimer.singleShot(ms, Qt.TimerType.PreciseTimer, task)

    def eventFilter(self, widget, event):
        if event.type() == core.QEvent.Type.Paint and widget in self.watched:
            self.watched.pop(widget)()
        if event.type() != core.QEvent.Type.KeyPress:
            return False
        name = "escape" if event.key() == Qt.Key.Key_Escape else gui.QKeySequence(event.key()).toString()
        return self.app.on_key(name, event.modifiers() & Qt.KeyboardModifier.ControlModifier)

    def create(self, spec, parent):
        widget = getattr(self, spec["kind"])(spec, parent)
        widget.setGeometry(*spec["box"])
        widget.setAccessibleName(spec.get("name", ""))
        palette = widget.palette()
        for key, role in [("ground", gui.QPalette.ColorRole.Window), ("ink", gui.QPalette.ColorRole.WindowText)]:
            if key in spec:
                palette.setColor(role, gui.QColor(spec[key]))
        widget.setPalette(palette)
        widget.setAutoFillBackground("ground" in spec)
        if "size" in spec:
            font = widget.font()
            font.setPixelSize(spec["size"])
            widget.setFont(font)
        if spec["kind"] in ["window", "button", "field"]:
            widget.installEventFilter(self)
        return widget

    def window(self, spec, owner):
        types = {"splash": "SplashScreen", "toast": "ToolTip", "dialog": "Dialog", "normal": "Window"}
        window = widgets.QWidget(owner, getattr(Qt.WindowType, types[spec["style"]]))
        window.setWindowTitle(spec["title"])
        return window

    def group(self, _, parent):
        return widgets.QWidget(parent)

    def label(self, spec, parent):
        return widgets.QLabel(spec["text"], parent)

    notice = label

    def button(self, spec, parent):
        return widgets.QPushButton(spec["text"], parent, clicked=lambda: self.app.trigger(spec.get("trigger")))

    def field(self, _, parent):
        return widgets.QLineEdit(parent)

    def spinner(self, _, parent):
        return widgets.QProgressBar(parent, maximum=0, textVisible=False)

    def drawing(self, spec, parent):
        drawing = Drawing(parent)
        drawing.text = spec["text"]
        return drawing

    def set_visible(self, widget, is_visible):
        widget.setVisible(is_visible)

    def set_opacity(self, widget, share):
        widget.setGraphicsEffect(widgets.QGraphicsOpacityEffect(widget, opacity=share) if share < 1 else None)

    def destroy(self, widget):
        widget.hide()
        widget.deleteLater()

    def freeze(self, window):
        window.setUpdatesEnabled(False)

    def on_next_paint(self, widget, task):
        self.watched[widget] = task
        widget.installEventFilter(self)

    def alert(self, title, text, owner):
        self.dialog = widgets.QMessageBox(widgets.QMessageBox.Icon.Critical, title, text, parent=owner)
        self.dialog.show()
