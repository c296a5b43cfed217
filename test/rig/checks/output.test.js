import test from 'ava';
import { findingsIn } from '../../../dist/rig/checks/output.js';

const traceback =
  'Traceback (most recent call last):\n  File "a.py", line 1, in save\n    1 / 0\nZeroDivisionError: private\n';
const javaTrace = (frame) =>
  `Exception in thread "AWT-EventQueue-1" java.lang.NullPointerException: private\n\tat A.b(A.java:1)\n\tat ${frame}(X.java:2)\n`;
const critical = (rest) => `(notes:7): Gtk-CRITICAL **: 12:00:00.000: ${rest}\n`;

const found = [
  [traceback, 'uncaught', 'an uncaught Python exception (ZeroDivisionError)'],
  [`CRITICAL:root:Uncaught exception\n${traceback}`, 'uncaught', 'an uncaught Python exception (ZeroDivisionError)'],
  [`ERROR:root:Could not sync\n${traceback}`, 'logged', 'a Python exception (ZeroDivisionError)'],
  [
    `ERROR:root:x\n${traceback}\nDuring handling of the above exception, another exception occurred:\n\n${traceback}`,
    'logged',
    'a Python exception (ZeroDivisionError)',
  ],
  [
    javaTrace('org.GNOME.Accessibility.AtkWrapper$6.dispatchEvent'),
    'uncaught',
    'an uncaught Java exception (java.lang.NullPointerException)',
  ],
  ["thread 'saver' (12) panicked at src/a.rs:1:2:\nprivate\n", 'uncaught', 'a Rust panic'],
  ['panic: private\n\ngoroutine 1 [running]:\n', 'uncaught', 'a Go panic'],
  [
    'TypeError: private\n    at a (b.js:1:1)\n\nNode.js v22.1.0\n',
    'uncaught',
    'an uncaught JavaScript exception (TypeError)',
  ],
  [
    '[1:1:0102/1.2:INFO:CONSOLE:4] "Uncaught RangeError: private", source: a\n',
    'uncaught',
    'an uncaught JavaScript exception (RangeError)',
  ],
  [
    "*** Terminating app due to uncaught exception 'NSRangeException', reason: 'private'\n",
    'uncaught',
    'an uncaught Objective-C exception (NSRangeException)',
  ],
  [
    "terminate called after throwing an instance of 'std::bad_alloc'\n",
    'uncaught',
    'an uncaught C++ exception (std::bad_alloc)',
  ],
  ['Segmentation fault\n', 'crash', 'Segmentation fault'],
  ['sync.sh: line 3:  4242 Aborted                 private\n', 'crash', 'Aborted'],
  [critical("gtk_widget_show: assertion 'private' failed"), 'logged', 'a Gtk-CRITICAL in gtk_widget_show'],
];

for (const [index, [output, kind, what]] of found.entries())
  test(`output ${index + 1} shows ${what}, once`, (t) =>
    t.deepEqual(findingsIn(`Started\n${output}Going on\n${output}`), [{ kind, what }]));

test("what healthy apps print, and what the rig's own questions cause, is no finding", (t) => {
  for (const output of [
    'java.io.IOException: handled\n\tat A.b(A.java:1)\n',
    'Aborted\n',
    'Segmentation fault handler installed\n',
    '[1:1:0102/1.2:ERROR:bus.cc(408)] Failed to connect to the bus\n',
    javaTrace('org.GNOME.Accessibility.AtkUtil.invokeInSwing'),
    critical("gtk_accessible_get_widget: assertion 'GTK_IS_ACCESSIBLE (accessible)' failed"),
  ])
    t.deepEqual(findingsIn(output), [], output);
});
