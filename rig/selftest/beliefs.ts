// What the macOS driver takes on trust. Each belief has a launch of its own, so that one that is wrong hides no other.

import { listedBeforeDrawn, noWebKitHelper, reportedCrash, slowDraw, throttled } from './belief-detectors.js';
import { about, addNoteButton, type Detector, failure, field, firstRow, panel, search, table } from './capabilities.js';
import type { Subject } from './control-plan.js';

export interface Belief extends Subject {
  claim: string;
  /** What Apple's documents and source, or first-hand reports, say of it. */
  known?: string;
  flags: string[];
  usesKeys: boolean;
  /** The flags of an earlier launch, which must end the app. */
  afterLaunchWith?: string[];
  /** What must show. Without it, the scenario must pass. */
  shows?: Detector;
  /** What in a run that has passed shows the belief to be wrong. */
  contradiction?: Detector;
  /** It is tried only on a disposable machine. */
  changesSystem?: boolean;
  /** What the driver says, as it blocks a pass, when this belief is wrong. */
  refutation?: RegExp;
}

type Details = Partial<Belief> & { steps?: (object | undefined)[] };

/** The recorder runs only for beliefs that need frames, since a dialog that it raises would spoil the others. */
const belief = (name: string, claim: string, { steps, scenario, ...more }: Details): Belief => ({
  name,
  claim,
  scenario: { frames: false, ...scenario, ...(steps && { steps }) },
  flags: [],
  usesKeys: steps?.some((step) => step && ('press' in step || 'audit' in step)) ?? false,
  ...more,
});

const [openSearch, , closeSearch] = search;
const [openPanel, closePanel] = panel;
const [openAbout] = about;
const timedPanel = [{ ...openPanel, measure: 'open' }, closePanel];
const generous = { max: '1 min' };

const probe = (item: string, text: string): object => ({ menu: ['Probe', item], shows: { text } });

const saying = (name: string): object => ({ shows: { name } });
const report = { name: 'Report' };
const archive = { role: 'menuitem', name: 'Archive' };

const notWorking = /do(es)? not work on this Mac/;
const lostFocus = /alert of macOS|took the keyboard focus/;
export const postedKeys = 'posted-keys';

export const beliefs: Belief[] = [
  belief(postedKeys, 'keys that are posted to a PID reach an app that the rig has activated', {
    known:
      'One project lost keys after it had activated the app from the process that sent them, so apprig activates from another',
    steps: [openSearch],
    refutation: notWorking,
  }),
  belief('key-check', 'a tap on the app sees a key that is posted to it, and the Dock answers accessibility', {
    known: "Apple's header says that an event that is posted to a process passes through the taps on it",
    steps: [{ press: 'Mod+J', opens: 'panel', timeout: '1s' }],
    shows: failure(/Mod\+J did not open/),
    refutation: notWorking,
  }),
  belief('long-text', 'no character of a long text is lost', {
    known:
      'One driver lost characters that it sent quickly. Some pause between keys, as apprig does for 8 ms, and others do not',
    steps: [openSearch, { type: 'Café 0123456789 '.repeat(12).trim(), into: field }],
  }),
  belief('select-all', 'Command-A selects what a field holds', {
    steps: [openSearch, { type: 'first', into: field }, { type: 'second', into: field }],
  }),
  belief('panel-focus', 'a non-activating panel takes typing', {
    steps: [openPanel, { type: 'note', into: { role: 'textfield' }, in: 'panel' }],
  }),
  belief('closed-menu', 'an item can be pressed while its menu is closed', { steps: [openAbout] }),
  belief('shortcut-rest', "the rig's rest before a menu shortcut keeps AppKit from sleeping", {
    known: 'AppKit sleeps 50 to 140 ms before a repeated shortcut. One project avoids that with a pause of 0.6 s',
    scenario: { cycles: 4 },
    steps: [
      { idle: '3s' },
      { ...openSearch, measure: 'rested' },
      closeSearch,
      { ...openSearch, measure: 'repeated' },
      closeSearch,
    ],
    contradiction: throttled,
  }),
  belief('stale-menu', 'an item that only seems disabled is validated as its menu opens, and keys work afterwards', {
    known: 'A closed menu reports the result of its last validation, and pressing a disabled item reports success',
    flags: ['--probes'],
    steps: [probe('Stale', 'Stale item chosen'), openSearch],
  }),
  belief('open-panel', "an Open panel can be told to be the app's, and takes keys", {
    known:
      'Its elements belong to the app, but keys that are posted to the app never reach it. Reports differ on which process owns its window',
    flags: ['--probes'],
    steps: [
      { menu: 'File > Open', opens: 'files', timeout: '15s' },
      { press: 'Escape', closes: 'files' },
    ],
    refutation: /Open or Save panel/,
  }),
  belief('webkit-helpers', "macOS says that WebKit's processes work for the app", {
    known: 'They are children of launchd. The call that names their responsible process is private',
    flags: ['--probes'],
    steps: [{ ...probe('Web', 'Page requested'), timeout: '15s' }, { idle: '3s' }],
    contradiction: noWebKitHelper,
  }),
  belief('keychain', "an app stores a secret in its fresh home's keychain, with no dialog", {
    known:
      'The Security framework finds its files through HOME, and other projects give a home its own keychain that way',
    flags: ['--probes'],
    steps: [probe('Keychain', 'Secret stored')],
    refutation: /keychain dialog/i,
  }),
  belief('display-awake', 'caffeinate holds the assertion that keeps the display awake', {
    known: 'A sleeping display can lock the screen, and accessibility then gives wrong answers without an error',
    flags: ['--probes'],
    steps: [probe('Display', 'Display kept awake')],
  }),
  belief('hit-test', 'a hit test finds the element, and a click reaches it', {
    steps: [{ click: addNoteButton, shows: { text: 'Notes: 1' } }],
  }),
  belief('pointer-check', 'the pointer is where a posted move has put it', {
    steps: [{ click: addNoteButton, opens: 'panel', timeout: '1s' }],
    shows: failure(/did not open "panel"/),
    refutation: notWorking,
  }),
  belief('clicks', 'posted clicks keep their count and their modifiers, which are up again afterwards', {
    known: "Each event carries its own click count, and posting a modifier's key code changes the flags",
    flags: ['--form'],
    steps: [
      { doubleClick: report, modifiers: 'Shift', ...saying('Report opened with Shift') },
      { click: report, ...saying('Report clicked') },
    ],
  }),
  belief('menus', 'a context menu and a pop-up menu stay open after a click, and their items can be found', {
    known: "A menu's owner may not list it as a child",
    flags: ['--form'],
    steps: [
      { rightClick: report, shows: archive },
      { click: archive, ...saying('Archived') },
      { choose: { option: 'Large', from: { role: 'combobox' } } },
    ],
  }),
  belief('hover', 'a view sees the modifiers with which the pointer enters it, and a tooltip has elements', {
    known: 'A tooltip has the role AXHelpTag, and a window at level 103',
    flags: ['--form'],
    steps: [
      { hover: { name: 'Help' }, modifiers: 'Shift', ...saying('Hovered with Shift') },
      { hover: { name: 'Sync' }, shows: { text: 'Keeps a copy' } },
    ],
  }),
  belief('drag', 'posted events drive a dragging session, during which the app answers', {
    known: 'AppKit has a window level for the dragged image',
    flags: ['--form'],
    steps: [{ drag: { from: { name: 'Card' }, to: { name: 'Bin' } }, ...saying('Card binned') }],
  }),
  belief('extra-keys', 'the Help key and the contextual menu key reach an app', {
    known: 'The contextual menu key has the code 110, in SDKs later than 14.2',
    flags: ['--form'],
    steps: [
      { press: 'Insert', ...saying('Inserted') },
      { press: 'Menu', shows: archive },
    ],
  }),
  belief('exit-status', "the kernel tells the app's exit status", {
    known: "By the kernel's source, any process that may signal the app can get its status",
    flags: ['--quit=1'],
    steps: [openSearch],
    shows: failure(/The app exited with status 7/),
  }),
  belief('status-item', "an app's status item can be found and clicked", {
    steps: [{ statusItem: true, opens: 'panel' }],
  }),
  belief('url', 'a URL reaches the launched copy', { steps: [{ url: 'apprig-control://panel', opens: 'panel' }] }),
  belief('keyboard-mode', 'Tab stops at every control, with the keyboard navigation that the rig may set on this Mac', {
    known: 'Reports conflict on whether it can be set for a single app',
    steps: [{ audit: 'main' }],
    refutation: /kept Tab to the fields/,
  }),
  belief('quiet-capture', 'a capture raises no alert that takes the focus', {
    known: 'A capture can raise a system alert, about once a month',
    steps: [{ screenshot: 'main', in: 'main' }, { idle: '2s' }, openSearch],
    refutation: lostFocus,
  }),
  belief('wheel-direction', 'a posted wheel event keeps its direction', {
    known: 'One project tested that on hardware, under natural scrolling',
    flags: ['--rows=3000'],
    scenario: { frames: true },
    // A busy host drops the notches that are overdue, so a short turn may move less than a row.
    steps: [{ scroll: { on: table, direction: 'down', for: '3s' }, hides: firstRow }],
  }),
  belief('visible-rows', 'a long table says which of its rows are in view', {
    flags: ['--rows=70000'],
    steps: [{ press: 'End', shows: { name: 'Row 70000' }, hides: firstRow }],
  }),
  belief('alert-tree', 'an NSAlert can be told from its tree', {
    known: 'Published dumps show its description and the identifier of its first button',
    flags: ['--alert-after=1'],
    steps: panel,
    shows: failure(/an alert that no step awaited/),
  }),
  belief('first-frame', "a filter that is made before the app shows the app's first frame", {
    scenario: { frames: true, launches: 1, budgets: { 'launch.frame': generous } },
  }),
  belief('frame-delivery', 'each frame comes before the rig stops waiting for it', {
    scenario: { frames: true, cycles: 5, budgets: { 'open.frame': generous } },
    steps: timedPanel,
  }),
  belief('stream-restart', 'a new stream of frames begins with a whole one, which is the same for a still screen', {
    known: 'A stream can go silent without an error, and other projects recover by replacing it',
    flags: ['--invisible-field'],
    scenario: { frames: true },
    steps: [openSearch],
    shows: failure(/no pixel showed it/),
    refutation: /went silent/,
  }),
  belief('listed-before-drawn', 'AppKit lists a window before a slow draw of it ends', {
    flags: [`--slow-draw=${slowDraw}`],
    scenario: { frames: true, cycles: 3, budgets: { 'open.frame': generous } },
    steps: timedPanel,
    shows: listedBeforeDrawn,
  }),
  belief('dark-appearance', 'an app starts dark once the rig has switched the system', {
    known: 'Only light can be set for a single app',
    scenario: { appearance: 'dark' },
    steps: [{ screenshot: 'main', in: 'main' }],
    changesSystem: true,
  }),
  belief('crash-report', 'a crash report is written before the rig stops waiting for it', {
    flags: ['--crash=1'],
    steps: [openSearch],
    shows: reportedCrash,
  }),
  belief('focus-after-crash', 'a launch gets the focus after the app has crashed', {
    known:
      'The dialog that follows a crash takes the focus. DialogType in com.apple.CrashReporter turns it off, except on macOS 11',
    afterLaunchWith: ['--crash=1'],
    steps: [openSearch],
    refutation: lostFocus,
  }),
];

export const crashesApp = ({ flags, afterLaunchWith = [] }: Belief): boolean =>
  [...flags, ...afterLaunchWith].some((flag) => flag.startsWith('--crash'));
