"""What GTK 3 and 4 share. Whoever imports it has chosen the version."""
from gi.repository import Gdk, GLib, Gtk


class CommonToolkit:
    def __init__(self, app):
        self.app = app

    def run(self):
        GLib.MainLoop().run()

    def after(self, ms, task):
        GLib.timeout_add(ms, task)

    def create(self, spec, parent):
        widget = getattr(self, spec["kind"])(spec)
        x, y, width, height = spec["box"]
        if spec["kind"] != "notice":
            self.style(widget, spec)
        if spec["kind"] == "window":
            widget.set_default_size(width, height)
            widget.set_transient_for(parent if spec["style"] == "dialog" else None)
            widget.set_decorated(spec["style"] != "splash")
        else:
            widget.set_size_request(width, height)
            parent.inside.put(widget, x, y)
        if "name" in spec:
            self.set_name(widget, spec["name"])
        return widget

    def style(self, widget, spec):
        rules = {"ground": "background: {}", "ink": "color: {}", "size": "font-size: {}px"}
        css = "; ".join(rule.format(spec[key]) for key, rule in rules.items() if key in spec)
        provider = Gtk.CssProvider()
        provider.load_from_data(f"* {{ {css}; }}".encode() if css else b"")
        widget.get_style_context().add_provider(provider, Gtk.STYLE_PROVIDER_PRIORITY_USER)

    def label(self, spec):
        return Gtk.Label(label=spec["text"], xalign=0, visible=True)

    def button(self, spec):
        button = Gtk.Button(label=spec["text"])
        button.connect("clicked", lambda _: self.app.trigger(spec.get("trigger")))
        return button

    def field(self, _):
        return Gtk.Entry()

    def spinner(self, _):
        spinner = Gtk.Spinner()
        spinner.start()
        return spinner

    def info_bar(self, spec):
        return Gtk.InfoBar(message_type=Gtk.MessageType.ERROR if spec.get("isError") else Gtk.MessageType.INFO)

    def draw_text(self, cairo, spec):
        cairo.set_source_rgb(*(part / 255 for part in bytes.fromhex(spec["ink"][1:])))
        cairo.set_font_size(spec["size"])
        cairo.move_to(2, 20)
        cairo.show_text(spec["text"])

    def on_key(self, key, state):
        return self.app.on_key(Gdk.keyval_name(key) or "", state & Gdk.ModifierType.CONTROL_MASK)

    def set_visible(self, widget, is_visible):
        widget.set_visible(is_visible)

    def set_opacity(self, widget, share):
        widget.set_opacity(share)

    def alert(self, title, text, owner):
        self.dialog = Gtk.MessageDialog(
            title=title, text=text, transient_for=owner, message_type=Gtk.MessageType.ERROR, buttons=Gtk.ButtonsType.OK
        )
        self.dialog.connect("response", lambda dialog, _: dialog.destroy())
        self.dialog.show()
