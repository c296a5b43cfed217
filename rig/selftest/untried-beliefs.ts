// What the macOS driver takes on trust, and one short run of the control app cannot try.

import type { Belief } from './beliefs.js';

export const untriedBeliefs: Pick<Belief, 'claim' | 'known'>[] = [
  { claim: 'the screen stays unlocked for hours' },
  {
    claim: "open accepts a file under /tmp for the app's output",
    known: 'It fails with -10810 for one on an external drive or in a protected folder',
  },
  { claim: 'high contrast and reduced transparency reach an app, and light reaches one on a dark system' },
  {
    claim: "a sandboxed app's panels, and panels that are sheets, behave like the control app's Open panel",
    known: 'UI tests find a Save sheet by the identifier save-panel',
  },
  {
    claim: 'screencapture -a leaves out attached windows',
    known: 'Its manual says so, and one project relies on it. A picture of another size is refused',
  },
  { claim: "an app's own XPC services behave like WebKit's processes" },
  { claim: "neither a sandbox nor the hardened runtime hides an app's exit status" },
  {
    claim: 'the Caps Lock indicator has no elements',
    known: 'It is an untitled window of the app, of 84×77 points, at level 3',
  },
  { claim: "UserNotificationCenter or Problem Reporter shows the system's alerts, so that they can be named" },
  {
    claim: 'an input method that composes keys has no layout, and is not ASCII-capable',
    known: 'One project measured the first for Zhuyin. Composition takes keys before an app gets them',
  },
  {
    claim: 'secure input is the cause if an app gets no focus while it is on',
    known: "Two projects report that a terminal's Secure Keyboard Entry keeps other apps from the front",
  },
  {
    claim: 'a browser or Electron is recognised by its frameworks, and builds its tree when asked',
    known: 'Their source shows which attribute each needs, and that Chromium waits two seconds',
  },
  { claim: 'the menu bar accepts no drop' },
  {
    claim: 'AXMinimized, AXFullScreen, AXPosition and the zoom button change a window',
    known: 'Window managers rely on them. AXFullScreen and AXZoomWindow are in no header',
  },
  { claim: 'a slider takes AXValue, and a field takes AXSelectedTextRange, as if a person had changed them' },
  { claim: 'the Pasteboard Manager reads and restores every type, without a prompt' },
  { claim: 'a key that is posted down stays down, and does not repeat' },
  { claim: "the successor of an app that restarts itself keeps the app's environment" },
  {
    claim: 'only the Dock, the cursor and tooltips lie over an app and let clicks through',
    known: 'The window list includes such windows. Any other blocks a click on an app that answers no hit test',
  },
  { claim: "the recorder adds little to the app's times, and its indicator is not in pictures of the app" },
  {
    claim: "record's tap hears clicks in the menu bar, and stays enabled if it is served every 10 ms",
    known: 'A tap without permission is created and gets no keys. One that macOS disables is told so',
  },
];
