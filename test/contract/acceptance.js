import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import sharp from 'sharp';
import { cycles, impatient, planFor } from '../support/control.js';
import { inProject } from '../support/sandbox.js';
import { assertPassesAtAnySpeed } from '../support/speed.js';
import { sharedRun } from './shared-run.js';

const releasePlan = inProject('examples/control/release.yaml');
const manifest = 'identity: { manifest: { macos: Contents/Resources/manifest.json, linux: manifest.json } }\n';
const about = ['{ menu: [Help, About], opens: about }', '{ expect: { text: "${app.version}" }, in: about }'];
const crashes = '{ write: { path: "Crashes/${index}.ips", count: 13, text: x }, shows: { text: 12 more } }';

const faults = [
  ['--wrong-version', about, /^Nothing matched \{ text: "1.10" \} in "about".*Version 1\.9/s],
  [
    '--duplicate-about',
    [about[0], '{ expect: { windows: 2, for: 1s } }'],
    /"about" more than once|exactly 2 of the app's windows .* saw 3/,
  ],
  ['--unnamed-button', ['{ audit: main }'], /\nNo name: \{ role: button, nth: 2 \}\.$/],
  [
    '--twin-button',
    ['{ audit: main }'],
    /\nThe same name: \{ role: button, name: "Add note", nth: 1 \}, .*nth: 2 \}\.$/,
  ],
  [
    '--skip-tab',
    ['{ audit: { rules: unreachable } }'],
    /\nTab never reaches: \{ role: button, name: "Activity" \}\.\nAfter \d stops?, the focus ended in \{ role: \w+, name: "[\w ]+" \}\.$/,
  ],
  [
    '--ignore-dark',
    ['{ expect: { window: main } }'],
    /^"Control" is not dark: its mean luma is 2\d\d, and dark is under 100\.$/,
    ['appearance: dark'],
  ],
  ['--drop-event', [crashes], /^Writing 13 files did not show \{ text: "12 more" \}/],
  [
    '--crash-alert',
    [cycles.panel[0]],
    /did not open "panel".*no name for the window "Crash Reports", which says "The helper quit/s,
  ],
];

export function acceptanceContract(open, flags) {
  const isOwners = flags.includes('--authorize-desktop');
  const runner =
    (box) =>
    (settings, ...more) =>
      box.run(box.write('plan.yaml', manifest + planFor({ path: box.app, ...settings })), [...flags, ...more]);

  test.serial('the release audit passes, and lists what a person must check', async (t) => {
    t.timeout(900_000);
    const box = open(t);
    const app = ['--app', box.signedApp?.() ?? box.app, '--expect', 'revision=c0ffee1'];
    // Whether a real Mac can record is the self-test's to say: hosted runners often cannot.
    const passes = process.platform === 'darwin' ? ['--pass', 'timing', '--pass', 'memory'] : [];
    const run = await box.run(releasePlan, [...app, ...passes, ...flags]);
    const { text, result, environment } = run;
    // An owner's Mac is never switched to dark.
    const dark = result.scenarios.find(({ name }) => name === 'looks/dark');
    assertPassesAtAnySpeed(t, run, isOwners && dark.status === 'blocked' ? [dark.name] : []);
    t.is(result.scenarios.length, 7);
    t.like(environment.app.identity, { version: '1.10', build: '42', channel: 'stable' });
    t.deepEqual(
      result.manual.map(({ status }) => status),
      ['not verified', 'not verified'],
    );
    t.regex(text, /Not verified: VoiceOver reads/);
    t.deepEqual(box.leftovers(), []);
  });

  const planted = sharedRun(
    open,
    faults.map(([flag, steps, , scenario]) => ({
      args: [flag],
      scenario,
      steps: steps[0].includes('audit') ? steps : impatient(steps),
    })),
    { preamble: manifest, flags },
  );
  for (const [index, [flag, , reason]] of faults.entries()) {
    if (isOwners && flag === '--ignore-dark') continue;
    test.serial(`${flag} fails with a reason that names it`, async (t) => {
      const { status, problem } = await planted(t, index);
      t.is(status, 'failed');
      t.regex(problem.reason, reason);
    });
  }

  test.serial('what an audit names can be pasted into its allow-list', async (t) => {
    const steps = ['{ audit: { allow: [{ role: button, nth: 2 }] } }'];
    const { code, text } = await runner(open(t))({ args: ['--unnamed-button', '--skip-tab'], steps });
    t.is(code, 0, text);
  });

  test.serial('a stale build is refused before it is launched', async (t) => {
    const { code, problem, result } = await runner(open(t))({}, '--expect', 'revision=deadbeef');
    t.is(code, 1);
    t.like(problem, { stage: 'identity', name: 'expected revision' });
    t.like(result.scenarios[0], { status: 'blocked', passes: [] });
  });

  test.serial('a baseline must exist, catches a moved control, and can mask it', async (t) => {
    const box = open(t);
    const run = (baseline, args, ...more) =>
      runner(box)({ args, steps: [`{ screenshot: main, in: main, baseline: ${baseline}, timeout: 2s }`] }, ...more);
    const missing = await run(true, []);
    t.is(missing.code, 2);
    const file = box.path(/baselines\/plan\/\w+\/default\/test\/main\.png/.exec(missing.problem.reason)[0]);
    t.false(existsSync(file));

    t.is((await run(true, [], '--update-baselines')).code, 0);
    const written = readFileSync(file);
    t.is((await run(true, [])).code, 0);
    const moved = await run(true, ['--moved-control']);
    t.is(moved.code, 1);
    t.regex(moved.problem.reason, /^"main" differs from .* in [\d,]+ pixels/);
    const widths = ['picture', 'baseline', 'diff'].map(
      async (key) => (await sharp(join(moved.out, moved.problem[key])).metadata()).width,
    );
    t.is(new Set(await Promise.all(widths)).size, 1);

    t.is((await run('{ masks: { x: 0, y: 100, width: 560, height: 220 } }', ['--moved-control'])).code, 0);
    t.is((await run('{ masks: { role: button } }', ['--twin-button'])).code, 0);
    t.is((await run('{ tolerance: 20% }', ['--moved-control'])).code, 0);
    t.is((await run('{ masks: { x: 0, y: 0, width: 900, height: 900 } }', [])).code, 2);
    t.deepEqual(readFileSync(file), written);
  });

  test.serial('a window is captured whole when another covers it', async (t) => {
    const run = runner(open(t));
    // A title bar changes colour with the focus.
    const shot = '{ screenshot: about, in: about, baseline: { masks: { x: 0, y: 0, width: 900, height: 32 } } }';
    t.is((await run({ steps: [about[0], shot] }, '--update-baselines')).code, 0);
    const { code, text } = await run({ steps: [about[0], '{ press: Mod+K, in: main, opens: panel }', shot] });
    t.is(code, 0, text);
  });

  test.serial('expect counts, and holds an absence for its time', async (t) => {
    const run = runner(open(t));
    const counted = [
      '{ expect: { role: text, name: "/^(Ready|Notes)/", count: 2 } }',
      '{ expect: { windows: 1 } }',
      '{ expect: { text: Oops, absent: true }, for: 100ms }',
    ];
    const { code, text } = await run({ steps: counted });
    t.is(code, 0, text);
    const late = await run({
      steps: ['{ write: { path: Crashes/a, text: x } }', '{ expect: { windows: 1, for: 1min } }'],
    });
    t.regex(
      late.problem.reason,
      /^The plan expects exactly 1 of the app's windows for 60 s, but after .* the rig saw 2\./,
    );
  });
}
