import tkinter
from tkinter import messagebox, ttk

CONTROL_MASK = 4


def font_of(spec):
    return ("DejaVu Sans", -spec.get("size", 15))


class Toolkit:
    def __init__(self, app):
        self.app = app
        self.root = tkinter.Tk()
        self.root.withdraw()

    def run(self):
        self.root.mainloop()

    def after(self, ms, task):
        self.root.after(ms, task)

    def on_key(self, event):
        return "break" if self.app.on_key(event.keysym, event.state & CONTROL_MASK) else None

    def create(self, spec, parent):
        widget = getattr(self, spec["kind"])(spec, parent)
        widget.box = dict(zip(["x", "y", "width", "height"], spec["box"]))
        return widget

    def window(self, spec, owner):
        window = tkinter.Toplevel(self.root, background=spec["ground"])
        window.withdraw()
        window.title(spec["title"])
        window.geometry("{2}x{3}+{0}+{1}".format(*spec["box"]))
        window.attributes("-type", "notification" if spec["style"] == "toast" else spec["style"])
        window.overrideredirect(spec["style"] == "toast")
        if spec["style"] == "dialog" and owner:
            window.transient(owner)
        window.bind("<Key>", self.on_key)
        return window

    def group(self, spec, parent):
        return tkinter.Frame(parent, background=spec["ground"])

    def label(self, spec, parent):
        ground = spec.get("ground", parent["background"])
        return tkinter.Label(parent, text=spec["text"], font=font_of(spec), fg=spec["ink"], bg=ground, anchor="w")

    notice = label

    def button(self, spec, parent):
        trigger = spec.get("trigger")
        return tkinter.Button(parent, text=spec["text"], font=font_of(spec), command=lambda: self.app.trigger(trigger))

    def field(self, spec, parent):
        field = tkinter.Entry(parent, font=font_of(spec))
        field.bind("<Key>", self.on_key)
        field.focus_set()
        return field

    def spinner(self, _, parent):
        bar = ttk.Progressbar(parent, mode="indeterminate", maximum=10)
        bar.start(40)
        return bar

    def drawing(self, spec, parent):
        canvas = tkinter.Canvas(parent, background=spec["ground"], highlightthickness=0)
        canvas.create_text(2, 15, text=spec["text"], font=font_of(spec), fill=spec["ink"], anchor="w")
        return canvas

    def set_visible(self, widget, is_visible):
        if isinstance(widget, tkinter.Toplevel):
            widget.state("normal" if is_visible else "withdrawn")
        elif is_visible:
            widget.place(**widget.box)
        else:
            widget.place_forget()

    def destroy(self, widget):
        widget.destroy()

    def on_next_paint(self, widget, task):
        def on_expose(_):
            widget.unbind("<Expose>")
            task()

        widget.bind("<Expose>", on_expose)

    def alert(self, title, text, owner):
        messagebox.showerror(title, text, parent=owner or self.root)
