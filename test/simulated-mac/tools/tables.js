// Exports in xctrace's shape, made up for these tests. A cell is its element's name and its contents.
const process = (pid) => ['process', `<pid>${pid}</pid>`];
const stack = (...leafFirst) => ['backtrace', leafFirst.map((name) => `<frame name="${name}" addr="0x1"/>`).join('')];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();
const stranger = 1;

const signpost = (pid, type, name, subsystem, id, time) => ({
  time: ['event-time', time],
  process: process(pid),
  'event-type': ['event-type', type],
  scope: ['string', 'Process'],
  identifier: ['os-signpost-identifier', `1844674407370955${1000 + id}`],
  name: ['signpost-name', name],
  subsystem: ['subsystem', subsystem],
});

const interval = (pid, name, subsystem, id, milliseconds) => [
  signpost(pid, 'Begin', name, subsystem, id, id * 1e9),
  signpost(pid, 'End', name, subsystem, id, id * 1e9 + milliseconds * 1e6),
];

const sample = (pid, ...frames) => ({ process: process(pid), weight: ['weight', 1e6], stack: stack(...frames) });
const span = (pid, milliseconds, more) => ({
  start: ['start-time', 1],
  duration: ['duration', milliseconds * 1e6],
  process: process(pid),
  ...more,
});

// As in real exports, a frame of the display names no process.
const displayFrame = {
  start: ['start-time', 1],
  duration: ['duration', 16e6],
  display: ['display-name', 'Display 1'],
  'swap-id': ['uint32', 7],
};

/** Each table's rows, given the app's PID and how often it opened. Another process's rows come first. */
export const tables = {
  'time-profile': (pid, openings) => [
    sample(stranger, 'other'),
    ...times(3 * openings, () => sample(pid, 'hot', 'main')),
    ...times(openings, () => sample(pid, 'draw', 'main')),
  ],
  'os-signpost': (pid, openings) => [
    ...interval(stranger, 'PanelOpen', 'dev.apprig.control', 0, 999),
    ...times(openings, (index) => interval(pid, 'PanelOpen', 'dev.apprig.control', index, index + 1)),
    ...times(openings, (index) => interval(pid, 'PanelClose', 'dev.apprig.control', index, 2)),
    ...times(openings, (index) => interval(pid, 'PanelOpen', 'com.apple.other', index, 500)),
  ],
  hitches: (pid) => [span(stranger, 900), span(pid, 0.1), span(pid, 0.3)],
  'hitches-frame-lifetimes': () => [displayFrame, displayFrame],
  'hitches-updates': (pid) => [span(stranger, 2), span(pid, 2)],
  'potential-hangs': (pid) => [span(stranger, 900), span(pid, 80), span(pid, 340)],
  'swiftui-updates': (pid, openings) => [
    span(stranger, 1, { 'view-name': ['string', 'Other'] }),
    ...times(openings, () => span(pid, 2, { 'view-name': ['string', 'Row'] })),
  ],
  'fs-syscall': (pid, openings) => [span(stranger, 1), ...times(openings, () => span(pid, 1))],
};

export const helperSamples = (pid, openings) => times(20 * openings, () => sample(pid, 'planted_hot_function', 'main'));

const stalls = (pid, openings, planted) => [
  span(stranger, 900),
  ...times(planted('slow-open') && openings, () => span(pid, planted('slow-open'))),
];

/** The same, as the flags that the app was started with would make them. */
export const faultyTables = {
  'time-profile': (pid, openings, planted) =>
    times(openings, () => sample(pid, planted('hot-function') ? 'planted_hot_function' : 'draw', 'main')),
  'os-signpost': (pid, openings, planted) =>
    times(openings, (index) => [
      ...interval(pid, 'PanelOpen', 'dev.apprig.control', index, 2 + planted('slow-open')),
      ...interval(pid, 'PanelClose', 'dev.apprig.control', index, 2),
    ]),
  hitches: stalls,
  'hitches-frame-lifetimes': tables['hitches-frame-lifetimes'],
  'hitches-updates': tables['hitches-updates'],
  'potential-hangs': stalls,
  'swiftui-updates': (pid, _, planted) => [
    span(pid, 2, { 'view-name': ['string', planted('hot-function') ? 'PlantedView' : 'NotesView'] }),
  ],
};

export function tableXml(name, rows) {
  const columns = Object.keys(rows[0]).map((key) => `<col><mnemonic>${key}</mnemonic></col>`);
  const cells = (row) => Object.values(row).map(([element, contents]) => `<${element}>${contents}</${element}>`);
  return `<schema name="${name}">${columns.join('')}</schema>${rows.map((row) => `<row>${cells(row).join('')}</row>\n`).join('')}`;
}
