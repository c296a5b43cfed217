import gi

gi.require_version("Gdk", "4.0")
gi.require_version("Gtk", "4.0")
from gi.repository import Gtk

from gtk_common import CommonToolkit


class Toolkit(CommonToolkit):
    is_frozen = False

    def window(self, spec):
        window = Gtk.Window(title=spec["title"])
        window.inside = Gtk.Fixed()
        window.set_child(window.inside)
        window.look = Gtk.WidgetPaintable.new(window.inside)
        keys = Gtk.EventControllerKey(propagation_phase=Gtk.PropagationPhase.CAPTURE)
        keys.connect("key-pressed", lambda _, key, code, state: self.on_key(key, state))
        window.add_controller(keys)
        return window

    def group(self, _):
        group = Gtk.Box()
        group.inside = Gtk.Fixed()
        group.append(group.inside)
        return group

    def notice(self, spec):
        bar = self.info_bar(spec)
        bar.add_child(self.label(spec))
        return bar

    def drawing(self, spec):
        area = Gtk.DrawingArea()
        area.set_draw_func(lambda _, cairo, *size: self.draw_text(cairo, spec))
        return area

    def set_name(self, widget, name):
        widget.update_property([Gtk.AccessibleProperty.LABEL], [name])

    def destroy(self, widget):
        if isinstance(widget, Gtk.Window):
            widget.destroy()
        else:
            widget.get_parent().remove(widget)

    def freeze(self, window):
        """GTK 4 has no public way to stop drawing, so the last frame is laid over the window."""
        still = Gtk.Picture(paintable=window.look.get_current_image(), can_target=False, can_shrink=False)
        window.inside.put(still, 0, 0)
        self.is_frozen = True

    def on_next_paint(self, widget, task):
        if not self.is_frozen:
            widget.add_tick_callback(lambda *_: task())
