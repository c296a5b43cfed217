// xctrace, as a real process that knobs make misbehave.
import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { appState } from './reports.js';
import { fail, inWorld, knob, note } from './shared.js';
import { faultyTables, helperSamples, tables, tableXml } from './tables.js';

const [flag, text] = [{ type: 'boolean' }, { type: 'string' }];
const options = {
  template: text,
  output: text,
  attach: text,
  input: text,
  xpath: text,
  toc: flag,
  'all-processes': flag,
  'no-prompt': flag,
  'notify-tracing-started': text,
};
if (knob('xcode-27')) Object.assign(options, { 'show-recording-options': flag, 'recording-options': text });
else if (process.argv.some((word) => word.endsWith('recording-options'))) fail('Unrecognized option', 64);
const { values, positionals } = parseArgs({ options, allowPositionals: true });

const schemasOf = {
  'Time Profiler': ['time-profile', 'potential-hangs'],
  Logging: ['os-signpost'],
  'Animation Hitches': ['time-profile', 'hitches', 'hitches-frame-lifetimes', 'hitches-updates'],
  SwiftUI: ['swiftui-updates'],
  Allocations: [],
  'File Activity': ['fs-syscall'],
};

const signpostOptions = { dynamicTracingEnabledSubsystems: [], recordAllProcessesInSingleProcessMode: false };

/** Whether the app's own signposts are recorded. */
function hasSignposts() {
  const given =
    values['recording-options'] && JSON.parse(readFileSync(values['recording-options'], 'utf8')).os_signpost;
  if (given && Object.keys(signpostOptions).some((key) => !(key in given))) fail('The data is missing', 57);
  return !knob('xcode-27') || Boolean(given?.dynamicTracingEnabledSubsystems.includes('dev.apprig.control'));
}

function record() {
  if (values['show-recording-options']) return console.log(JSON.stringify({ os_signpost: signpostOptions }));
  const [start, signposts] = [Date.now(), hasSignposts()];
  const { template, output, attach = appState().pid } = values;
  const target = values.attach ? `Attaching to: Control (${attach})` : 'Targeting All Processes';
  console.log(`Starting recording with the ${template} template. ${target}.\nCtrl-C to stop the recording`);
  const children = values.attach ? undefined : readFileSync(`/proc/${attach}/task/${attach}/children`, 'utf8');
  const helpers = children?.split(' ').filter(Boolean).map(Number);
  mkdirSync(output);
  openSync(inWorld('user-temp', `instruments${process.pid}.ktrace`), 'w');
  writeFileSync(`${process.env.TMPDIR}/xrtmp__1`, Buffer.alloc(knob('huge') ? 3_000_000 : 1));
  if (knob('service-writes')) writeFileSync(inWorld('user-temp', 'instrumentsSERVICE.ktrace'), Buffer.alloc(3_000_000));
  if (knob('owner-records-too')) writeFileSync(inWorld('user-temp', 'instrumentsOWNER.ktrace'), '');
  const before = appState().openings;
  const flags = knob('follows-flags') ? readFileSync(`/proc/${attach}/cmdline`, 'utf8') : undefined;
  const alive = setInterval(
    () => knob('dies') && appState().openings > before + 2 && process.kill(process.pid, 'SIGKILL'),
    5,
  );
  if (knob('stubborn')) {
    process.on('SIGTERM', () => {});
    spawn('sh', ['-c', `trap '' INT TERM; setsid sleep 600 & wait`], { cwd: inWorld(), stdio: 'ignore' });
  }
  process.on('SIGINT', () => {
    note('interrupts', template);
    if (knob('stubborn')) return;
    if (knob('loses-events')) console.error('* [Warning] Data stream: 12 log/signpost messages lost due to high rates');
    if (knob('no-swiftui-data'))
      console.error(
        'Run issues were detected (trace is still ready to be viewed):\n* [Warning] Trace file had no SwiftUI data',
      );
    writeFileSync(
      `${output}/run.json`,
      JSON.stringify({
        template,
        pid: Number(attach),
        openings: appState().openings - before,
        flags,
        helpers,
        signposts,
        seconds: (Date.now() - start) / 1000,
      }),
    );
    if (knob('no-bundle')) rmSync(output, { recursive: true });
    console.log(
      `Stopping recording...\nRecording completed. Saving output file...\nOutput file saved as: ${basename(output)}`,
    );
    process.exitCode = knob('exits-2') ? 2 : 0;
    clearInterval(alive);
  });
  // Posting a notification takes its file away, and reaches only those who listen already.
  if (!knob('never-ready')) rmSync(inWorld(values['notify-tracing-started']));
  if (knob('no-authorization')) console.error('* [Error] Failed to gain authorization');
  if (knob('restricted'))
    console.error(
      '* [Error] Target process is marked restricted and cannot be traced while System Integrity Protection is enabled',
    );
  if (knob('kperf-locked')) console.error('* [Error] Failed to start the recording: _lockKPerf: could not lock kperf.');
}

function contents({ template, pid, helpers, seconds }) {
  const schemas = knob('no-table') ? ['thread-info'] : schemasOf[template].filter((name) => !knob(`unlisted-${name}`));
  const track =
    template === 'Allocations'
      ? '<track name="Allocations"><details><detail name="Statistics"/></details></track>'
      : '';
  const target = helpers ? '<all-processes/>' : `<process type="attached" pid="${knob('other-target') ? 1 : pid}"/>`;
  return `<trace-toc><run number="1"><info><target>${target}</target>
<summary><duration>${knob('zero-duration') ? 0 : knob('short-trace') ? 0.05 : seconds}</duration><recording-mode>${knob('windowed') ? 'Windowed (0.1 seconds)' : 'Deferred'}</recording-mode></summary></info>
<data>${schemas.map((name) => `<table schema="${name}" hangs-threshold="250"/>`).join('')}</data><tracks>${track}</tracks></run></trace-toc>`;
}

function table({ pid, openings, flags, helpers = [], signposts }) {
  const planted = (flag) => Number(new RegExp(`--${flag}(?:=(\\d+))?`).exec(flags)?.map((part) => part ?? 1)[1] ?? 0);
  const name = /@schema="(.*)"/.exec(values.xpath)?.[1];
  const rows =
    name &&
    (flags
      ? faultyTables[name](pid, openings, planted)
      : tables[name](pid, knob('half-the-signposts') ? openings / 2 : openings));
  rows?.push(...helpers.flatMap((helper) => helperSamples(helper, openings)));
  const kept =
    knob('no-rows') ||
    (name === 'os-signpost' && !signposts) ||
    knob(`no-${name}`) ||
    (knob('no-frames') && /^hitches(-updates)?$/.test(name))
      ? rows.slice(0, 1)
      : rows;
  const body = name
    ? tableXml(name, kept).replace(knob('no-stacks') ? /<backtrace>.*?<\/backtrace>/g : /(?!)/, '<sentinel/>')
    : `<row category="All Heap &amp; Anonymous VM" persistent-bytes="${4096 + openings * planted('leak-heap')}" count-persistent="2"/>`;
  return `<?xml version="1.0"?>\n<trace-query-result>\n<node xpath='x'>${body}</node></trace-query-result>\n`;
}

function exportTrace() {
  const run = JSON.parse(readFileSync(`${values.input}/run.json`, 'utf8'));
  const xml = values.toc ? contents(run) : table(run);
  // The first export of each table crashes, as happens at random with Xcode 26.5.
  const tried = `${values.input}/tried-${basename(values.output)}`;
  const crashes = !values.toc && (knob('export-crashes') || !existsSync(tried));
  writeFileSync(tried, '');
  const cut = crashes || (!values.toc && knob('export-cut'));
  writeFileSync(values.output, cut ? xml.slice(0, xml.lastIndexOf('<row>')) : xml);
  if (crashes) process.kill(process.pid, 'SIGBUS');
  if (knob('export-hangs')) setInterval(() => {}, 1000);
}

if (knob('no-xcode')) fail('xcrun: error: unable to find utility "xctrace", not a developer tool or in PATH', 72);
({ version: () => console.log('xctrace version 26.0 (17C529)'), record, export: exportTrace })[positionals[1]]();
