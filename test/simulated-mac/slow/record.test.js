import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import { parse } from 'yaml';
import { eventually } from '../../support/sandbox.js';
import { simulatedMac } from '../mac.js';

const codes = { a: 0, d: 2, f: 3, q: 12, t: 17, u: 32, i: 34, k: 40, Escape: 53 };
const command = 0x100008;
const search = { role: 'textfield', name: 'Search' };

async function record(mac, play, args = []) {
  const { child, output, done } = mac.command(['record', mac.app, '--disposable', ...args]);
  await eventually('the recording', () => output.stderr.includes('Recording.') || child.exitCode !== null);
  const act = async (lines) => {
    appendFileSync(mac.path('person'), lines.map((line) => `${line}\n`).join(''));
    await sleep(700);
  };
  await play({
    press: (key, flags = 0) => act([`10 ${codes[key]} ${flags} 0 0`]),
    type: (text) => act([...text].map((key) => `10 ${codes[key]} 0 0 0`)),
    click: (x, y) => act([`1 0 0 ${x} ${y}`, `2 0 0 ${x} ${y}`]),
    stop: () => child.kill('SIGINT'),
  });
  const ending = await done;
  const text = readFileSync(mac.path('recorded.yaml'), 'utf8');
  return { ...ending, text, steps: parse(text).scenarios.recorded.steps };
}

test.serial('record writes the input to the app and no other, and the plan passes', async (t) => {
  const mac = simulatedMac(t);
  const { code, stdout, stderr, steps } = await record(mac, async ({ press, type, click }) => {
    await press('f', command);
    await type('audit');
    await press('Escape');
    // In the owner's mail.
    await click(1500, 900);
    await click(100, 190);
    await press('k', command);
    await press('Escape');
    await press('q', command);
  });
  t.deepEqual(steps, [
    { press: 'Mod+F', shows: search },
    { type: 'audit', into: search },
    { press: 'Escape', hides: search },
    { click: { role: 'button', name: 'Add note' }, shows: { role: 'text', name: 'Notes: 1' } },
    { press: 'Mod+K', opens: 'quick' },
    { press: 'Escape', closes: 'quick' },
    { press: 'Mod+Q', exits: true },
  ]);
  t.is(code, 0, stderr);
  t.regex(stdout, /recorded\.yaml passes/);
  t.deepEqual(mac.leftovers(), []);
});

test.serial('record turns a tap on again, and says where it may have missed input', async (t) => {
  const mac = simulatedMac(t);
  const play = async ({ press, type, stop }) => {
    mac.turnOn('tap-times-out');
    await eventually('the time-out', () => !existsSync(mac.path('tap-times-out')));
    await press('f', command);
    mac.turnOn('secure-input');
    await type('audit');
    mac.turnOff('secure-input');
    stop();
  };
  const { steps, text, stderr } = await record(mac, play, ['--no-replay']);
  t.deepEqual(steps, [{ press: 'Mod+F', shows: search }]);
  for (const told of [text, stderr]) t.regex(told, /turned the event tap off.*Secure input was on/s);
  t.deepEqual(mac.leftovers(), []);
});

test.serial('record is blocked without Input Monitoring, and says how to allow it', async (t) => {
  const mac = simulatedMac(t, 'no-input-monitoring');
  const { code, stderr } = await mac.command(['record', mac.app, '--disposable']).done;
  t.is(code, 2);
  t.regex(stderr, /Allow Input Monitoring/);
  t.false(existsSync(mac.path('recorded.yaml')));
  t.deepEqual(mac.leftovers(), []);
});
