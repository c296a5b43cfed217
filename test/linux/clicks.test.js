import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'ava';
import { inProject, sandbox } from '../support/sandbox.js';
import { button, planOf } from './forms/steps.js';

/** Each press that GTK 3 reports for these actions. */
async function pressesOf(t, actions) {
  const box = sandbox(t);
  const compile = 'cc "$0" -o app $(pkg-config --cflags --libs gtk+-3.0)';
  execFileSync('sh', ['-c', compile, inProject('test/linux/clicks/gtk3.c')], { cwd: box.root });
  const steps = actions.map((action) => ({ ...action, changes: { text: '/^Presses/' } }));
  // Without the waits for frames, the clicks come as fast as they can.
  const scenarios = { form: { steps, frames: false } };
  const { code, text } = await box.run(planOf({ path: 'app', args: [box.path('presses')] }, [], { scenarios }));
  t.is(code, 0, text);
  const lines = readFileSync(box.path('presses'), 'utf8').trim().split('\n');
  const column = (index) => lines.map((line) => line.split(' ')[index]);
  return { names: column(0), counts: column(1).join(''), points: new Set(column(2)) };
}

const clicks = (times, target) => Array(times).fill({ click: target });

test('clicks in a row on one button are single clicks, at several points of it', async (t) => {
  const { counts, points } = await pressesOf(t, clicks(8, button('Wide')));
  t.is(counts, '11111111');
  t.true(points.size > 1);
});

test('another point is never one that something covers', async (t) => {
  const { names, counts } = await pressesOf(t, clicks(4, button('Badged')));
  t.deepEqual([names, counts], [Array(4).fill('Badged'), '1111']);
});

test('a slider and a point that the plan gives are clicked where they were, and singly', async (t) => {
  const [left, right] = [10, 100].map((x) => ({ click: button('Wide', { at: [x, 17] }) }));
  const { counts, points } = await pressesOf(t, [...clicks(3, { role: 'slider' }), left, left, right, left]);
  t.deepEqual([counts, points.size], ['1111111', 3]);
});

test('a double click between two clicks at one point makes no triple click', async (t) => {
  const target = button('Wide', { at: [10, 17] });
  const { counts } = await pressesOf(t, [{ click: target }, { doubleClick: target }, { click: target }]);
  t.is(counts, '11121');
});

test('a button that moves between clicks gets single ones', async (t) => {
  t.is((await pressesOf(t, clicks(5, button('Hopper')))).counts, '11111');
});

test('each click on a text follows the link in its middle', async (t) => {
  t.deepEqual((await pressesOf(t, clicks(4, { role: 'text', text: 'here' }))).names, Array(4).fill('here'));
});

test('another point is never in the margin of a button, or on a control inside a row', async (t) => {
  const { names, counts } = await pressesOf(t, [...clicks(4, button('Inset')), ...clicks(3, { name: 'Row' })]);
  t.deepEqual([names, counts], [[...Array(4).fill('Inset'), ...Array(3).fill('List')], '1111111']);
});
