"""Usage: chromium.py BROWSER SPEC. Becomes the browser, and leaves a child to do what a page cannot.

The page asks through its console. The rest of the browser's output is passed on, as Electron's is with logging on.
"""
import json
import os
import re
import signal
import sys
from pathlib import Path
from urllib.parse import quote, unquote

import process

browser = os.getpid()


def renderers_under(pid):
    try:
        lists = [file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")]
        own = [pid] if b"--type=renderer" in Path(f"/proc/{pid}/cmdline").read_bytes() else []
    except OSError:
        return []
    return own + [found for child in " ".join(lists).split() for found in renderers_under(int(child))]


def perform(name, *arguments):
    if os.getppid() != browser and name != "note":
        return
    if name == "crash":
        os.kill(browser, signal.Signals[arguments[0]])
    elif name == "signal" and arguments[0] == "renderer":
        renderers = renderers_under(browser)
        if not renderers:
            process.note("bug")
        for pid in renderers:
            os.kill(pid, signal.Signals[arguments[1]])
    else:
        getattr(process, name)(*arguments)


def serve(output):
    for line in output:
        request = re.search(r'"to the host: ([^"]*)"', line)
        if request:
            perform(*json.loads(unquote(request[1])))
        else:
            print(line, end="", file=sys.stderr, flush=True)


process.note("start")
reading, writing = os.pipe()
if os.fork() == 0:
    os.close(writing)
    serve(open(reading, errors="replace"))
    os._exit(0)
os.dup2(writing, sys.stderr.fileno())
page = Path(__file__).with_name("page.html").as_uri()
spec = quote(json.dumps({**process.spec, "launch": process.launch}))
os.execv(sys.argv[1], [sys.argv[1], "--enable-logging=stderr", "--disable-gpu", "--window-size=600,460", f"--app={page}#{spec}"])
