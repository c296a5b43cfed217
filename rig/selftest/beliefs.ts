// What the macOS driver takes on trust. Each belief has a launch of its own, so that one that is wrong hides no other.

import { about, addNoteButton, type Detector, failure, field, firstRow, panel, search, table } from './capabilities.js';
import type { Subject } from './control-plan.js';

export interface Belief extends Subject {
  claim: string;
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
const slowDraw = 450;

const listedBeforeDrawn: Detector = ({ metrics }) => {
  const medianOf = (name: string): number => metrics.timings.find((one) => one.name === name)?.p50 ?? Number.NaN;
  const lead = medianOf('open.frame') - medianOf('open');
  return lead > slowDraw / 2 ? `It was listed ${Math.round(lead)} ms before its frame.` : undefined;
};

/** Half of the shortest sleep that has been reported. */
const throttleSign = 25;

/** A busy host slows some openings, and AppKit's sleep would slow them all. So the quickest are compared. */
const throttled: Detector = ({ metrics }) => {
  const quickest = (name: string): number =>
    Math.min(...(metrics.timings.find((one) => one.name === name)?.samples ?? []));
  const delay = quickest('repeated') - quickest('rested');
  return delay < throttleSign
    ? undefined
    : `A repeated shortcut took ${Math.round(delay)} ms longer than one after 3 s.`;
};

const noWebKitHelper: Detector = ({ scenarios }) =>
  scenarios.scenarios[0]?.passes[0]?.helpers?.some((name) => name.includes('WebKit'))
    ? undefined
    : "The app has a web view, and no process of WebKit's was counted as the app's.";

/** The kernel tells of a crash without any report. */
const reportedCrash: Detector = ({ scenarios }) =>
  scenarios.scenarios.flatMap(({ checks }) => checks).find(({ crashReport }) => crashReport)?.reason;

const probe = (item: string, text: string): object => ({ menu: ['Probe', item], shows: { text } });

const saying = (name: string): object => ({ shows: { name } });
const report = { name: 'Report' };
const archive = { role: 'menuitem', name: 'Archive' };

const lostFocus = /alert of macOS|took the keyboard focus/;
export const postedKeys = 'posted-keys';

export const beliefs: Belief[] = [
  belief(postedKeys, 'keys that are posted to a PID reach an app that the rig has activated', {
    steps: [openSearch],
  }),
  belief('long-text', 'no character of a long text is lost', {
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
    flags: ['--probes'],
    steps: [probe('Stale', 'Stale item chosen'), openSearch],
  }),
  belief('open-panel', "an Open panel can be told to be the app's, and takes keys", {
    flags: ['--probes'],
    steps: [
      { menu: 'File > Open', opens: 'files', timeout: '15s' },
      { press: 'Escape', closes: 'files' },
    ],
    refutation: /Open or Save panel/,
  }),
  belief('webkit-helpers', "macOS says that WebKit's processes work for the app", {
    flags: ['--probes'],
    steps: [{ ...probe('Web', 'Page requested'), timeout: '15s' }, { idle: '3s' }],
    contradiction: noWebKitHelper,
  }),
  belief('keychain', "an app stores a secret in its fresh home's keychain, with no dialog", {
    flags: ['--probes'],
    steps: [probe('Keychain', 'Secret stored')],
    refutation: /keychain dialog/i,
  }),
  belief('display-awake', 'caffeinate holds the assertion that keeps the display awake', {
    flags: ['--probes'],
    steps: [probe('Display', 'Display kept awake')],
  }),
  belief('hit-test', 'a hit test finds the element, and a click reaches it', {
    steps: [{ click: addNoteButton, shows: { text: 'Notes: 1' } }],
  }),
  belief('clicks', 'posted clicks keep their count and their modifiers, which are up again afterwards', {
    flags: ['--form'],
    steps: [
      { doubleClick: report, modifiers: 'Shift', ...saying('Report opened with Shift') },
      { click: report, ...saying('Report clicked') },
    ],
  }),
  belief('menus', 'a context menu and a pop-up menu stay open after a click, and their items can be found', {
    flags: ['--form'],
    steps: [
      { rightClick: report, shows: archive },
      { click: archive, ...saying('Archived') },
      { choose: { option: 'Large', from: { role: 'combobox' } } },
    ],
  }),
  belief('hover', 'a view sees the modifiers with which the pointer enters it, and a tooltip has elements', {
    flags: ['--form'],
    steps: [
      { hover: { name: 'Help' }, modifiers: 'Shift', ...saying('Hovered with Shift') },
      { hover: { name: 'Sync' }, shows: { text: 'Keeps a copy' } },
    ],
  }),
  belief('drag', 'posted events drive a dragging session, during which the app answers', {
    flags: ['--form'],
    steps: [{ drag: { from: { name: 'Card' }, to: { name: 'Bin' } }, ...saying('Card binned') }],
  }),
  belief('extra-keys', 'the Help key and the contextual menu key reach an app', {
    flags: ['--form'],
    steps: [
      { press: 'Insert', ...saying('Inserted') },
      { press: 'Menu', shows: archive },
    ],
  }),
  belief('exit-status', "the kernel tells the app's exit status", {
    flags: ['--quit=1'],
    steps: [openSearch],
    shows: failure(/The app exited with status 7/),
  }),
  belief('status-item', "an app's status item can be found and clicked", {
    steps: [{ statusItem: true, opens: 'panel' }],
  }),
  belief('url', 'a URL reaches the launched copy', { steps: [{ url: 'apprig-control://panel', opens: 'panel' }] }),
  belief('keyboard-mode', 'Tab stops at every control, with the keyboard navigation that the rig may set on this Mac', {
    steps: [{ audit: 'main' }],
    refutation: /kept Tab to the fields/,
  }),
  belief('quiet-capture', 'a capture raises no alert that takes the focus', {
    steps: [{ screenshot: 'main', in: 'main' }, { idle: '2s' }, openSearch],
    refutation: lostFocus,
  }),
  belief('wheel-direction', 'a posted wheel event keeps its direction', {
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
  belief('listed-before-drawn', 'AppKit lists a window before a slow draw of it ends', {
    flags: [`--slow-draw=${slowDraw}`],
    scenario: { frames: true, cycles: 3, budgets: { 'open.frame': generous } },
    steps: timedPanel,
    shows: listedBeforeDrawn,
  }),
  belief('dark-appearance', 'an app starts dark once the rig has switched the system', {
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
    afterLaunchWith: ['--crash=1'],
    steps: [openSearch],
    refutation: lostFocus,
  }),
];

export const crashesApp = ({ flags, afterLaunchWith = [] }: Belief): boolean =>
  [...flags, ...afterLaunchWith].some((flag) => flag.startsWith('--crash'));
