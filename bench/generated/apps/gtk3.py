import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk

from gtk_common import CommonToolkit


def with_inside(container):
    container.inside = Gtk.Fixed(visible=True)
    container.add(container.inside)
    return container


class Toolkit(CommonToolkit):
    def window(self, spec):
        style = spec["style"]
        hints = {"splash": "SPLASHSCREEN", "toast": "NOTIFICATION", "dialog": "DIALOG", "normal": "NORMAL"}
        window = Gtk.Window(type=Gtk.WindowType.POPUP if style == "toast" else Gtk.WindowType.TOPLEVEL)
        window.set_title(spec["title"])
        window.set_type_hint(getattr(Gdk.WindowTypeHint, hints[style]))
        window.move(*spec["box"][:2])
        window.connect("key-press-event", lambda _, event: self.on_key(event.keyval, event.state))
        return with_inside(window)

    def group(self, _):
        return with_inside(Gtk.Box())

    def notice(self, spec):
        bar = self.info_bar(spec)
        bar.get_content_area().add(self.label(spec))
        return bar

    def drawing(self, spec):
        area = Gtk.DrawingArea()
        area.connect("draw", lambda _, cairo: self.draw_text(cairo, spec))
        return area

    def set_name(self, widget, name):
        widget.get_accessible().set_name(name)

    def destroy(self, widget):
        widget.destroy()

    def freeze(self, window):
        window.get_window().freeze_updates()

    def on_next_paint(self, widget, task):
        def on_draw(*_):
            widget.disconnect(handler)
            task()

        handler = widget.connect("draw", on_draw)
