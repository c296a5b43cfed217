"""Usage: app.py gtk3|gtk4|qt|tk SPEC. page.js and App.java do the same for their toolkits.

The spec has a script for each time that a trigger comes: start, open, close or quit. A script is a list of actions:

  add WIDGET [PARENT]     builds a widget and its children; a window's parent is its owner
  remove ID, show ID, hide ID, opacity ID SHARE
  alert TITLE TEXT        shows the toolkit's own error dialog
  freeze ID               stops drawing that window
  deafen                  drops all keys, and logs each as a fault
  later MS ACTIONS        runs them after that time
  load MS ACTIONS         the same, unless another trigger comes first
  note EVENT              logs it
  watch ID EVENT          logs it when the widget is next painted
  block MS sleep|spin     keeps the thread that draws
  work BUSY PERIOD        starts a thread that is busy for that many milliseconds of each period
  helper NAME COMMAND, signal NAME SIGNAL
  throw MESSAGE, crash SIGNAL, exit STATUS

Keys do nothing until the widget "body" is there.
Each trigger is logged, and so is an exception that the spec did not ask for, as a bug.
"""
import collections
import importlib
import sys

import process


class RecordError(Exception):
    pass


class App:
    def __init__(self, toolkit):
        self.toolkit = toolkit.Toolkit(self)
        self.widgets = {}
        self.counts = collections.Counter()
        self.is_deaf = False

    def run(self, actions):
        for name, *arguments in actions:
            try:
                (getattr(self, name, None) or getattr(process, name))(*arguments)
            except Exception:
                if name != "throw":
                    process.note("bug")
                raise

    def run_script(self, trigger, time):
        scripts = process.spec["scripts"][trigger]
        self.run(scripts[min(time, len(scripts)) - 1] if scripts else [])

    def trigger(self, name):
        if name:
            process.note(name)
            self.counts[name] += 1
            self.run_script(name, self.counts[name])

    def on_key(self, name, has_control):
        """Returns whether the key is used up."""
        if "body" not in self.widgets:
            return False
        if self.is_deaf:
            process.note("fault")
            return True
        trigger = process.spec["keys"].get(("ctrl+" if has_control else "") + name.lower())
        self.trigger(trigger)
        return trigger is not None

    def build(self, spec, parent):
        widget = self.widgets[spec.get("id")] = self.toolkit.create(spec, parent)
        for child in spec.get("children", []):
            self.build(child, widget)
        self.toolkit.set_visible(widget, not spec.get("isHidden"))

    def add(self, spec, parent=None):
        self.build(spec, parent and self.widgets[parent])

    def remove(self, id):
        if id in self.widgets:
            self.toolkit.destroy(self.widgets.pop(id))

    def show(self, id):
        self.toolkit.set_visible(self.widgets[id], True)

    def hide(self, id):
        self.toolkit.set_visible(self.widgets[id], False)

    def opacity(self, id, share):
        self.toolkit.set_opacity(self.widgets[id], share)

    def alert(self, title, text):
        self.toolkit.alert(title, text, self.widgets.get("main"))

    def freeze(self, id):
        self.toolkit.freeze(self.widgets[id])

    def deafen(self):
        self.is_deaf = True

    def later(self, ms, actions):
        self.toolkit.after(ms, lambda: self.run(actions))

    def load(self, ms, actions):
        counts = self.counts.copy()
        self.toolkit.after(ms, lambda: self.run(actions if counts == self.counts else []))

    def watch(self, id, event):
        self.toolkit.on_next_paint(self.widgets[id], lambda: process.note(event))

    def throw(self, message):
        raise RecordError(message)


def on_uncaught(kind, *details):
    if kind is not RecordError:
        process.note("bug")
    sys.__excepthook__(kind, *details)


process.note("start")
sys.excepthook = on_uncaught
app = App(importlib.import_module(sys.argv[1]))
if process.spec["scripts"]["quit"]:
    process.on_terminate(lambda: app.trigger("quit"))
app.toolkit.after(0, lambda: app.run_script("start", process.launch))
app.toolkit.run()
