"""The spec, the log, and the actions that need no toolkit."""
import hashlib
import json
import os
import signal as signals
import subprocess
import sys
import threading
import time

with open(sys.argv[-1]) as file:
    spec = json.load(file)
with open(spec["log"]) as file:
    launch = file.read().count('"start"') + 1
helpers = {}


def note(event, at=None):
    with open(spec["log"], "a") as log:
        log.write(json.dumps({"at": at or time.time() * 1000, "event": event}) + "\n")


def in_thread(task):
    threading.Thread(target=task, daemon=True).start()


def helper(name, command):
    environment = {**os.environ, "TRUTH_LOG": spec["log"]}
    helpers[name] = subprocess.Popen(command, shell=True, env=environment, stdout=subprocess.DEVNULL)
    in_thread(helpers[name].wait)


def signal(name, signal_name):
    helpers[name].send_signal(signals.Signals[signal_name])


def crash(signal_name):
    signals.raise_signal(signals.Signals[signal_name])


def exit(status):
    os._exit(status)


def block(ms, way):
    end = time.monotonic() + ms / 1000
    if way == "sleep":
        time.sleep(ms / 1000)
    while time.monotonic() < end:
        # Unlike a bare loop, this lets Python's other threads run.
        hashlib.sha256(bytes(100_000))


def work(busy_ms, period_ms):
    def loop():
        while True:
            block(busy_ms, "spin")
            block(period_ms - busy_ms, "sleep")

    in_thread(loop)


def on_terminate(task):
    """Python runs a signal's handler only once the toolkit's loop calls into it, so a thread waits instead."""
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    signals.signal(signals.SIGTERM, lambda *_: os.write(writing, b"."))
    # GLib's loop replaces this with its own, which does call the handler.
    signals.set_wakeup_fd(writing)
    in_thread(lambda: os.read(reading, 1) and task())
