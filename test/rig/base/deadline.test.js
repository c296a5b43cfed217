import { getEventListeners } from 'node:events';
import test from 'ava';
import { Deadline, inTime } from '../../../dist/rig/base/deadline.js';
import { Fault } from '../../../dist/rig/base/fault.js';

const never = new Promise(() => {});
const ample = 600_000;
const awaited = { unmet: 'It did not come' };

test("work's own result or error comes through", async (t) => {
  const error = new Error('broken');
  t.is(await inTime(ample, 'No', Promise.resolve(7)), 7);
  await t.throwsAsync(inTime(ample, 'No', Promise.reject(error)), { is: error });
});

test('a time-out fails, and says what was awaited', async (t) => {
  const fault = await t.throwsAsync(inTime(5, 'It did not open', never), { instanceOf: Fault });
  t.like(fault, { status: 'failed', message: 'It did not open within 5 ms.' });
});

test('a probe that hangs times out with what it last saw', async (t) => {
  const note = { ...awaited };
  const probe = () => {
    Object.assign(note, { status: 'blocked', seen: 'Two match.' });
    return never;
  };
  const fault = await t.throwsAsync(Deadline.within(5, undefined, (deadline) => deadline.poll(note, probe)));
  t.like(fault, { status: 'blocked', message: 'It did not come within 5 ms. Two match.' });
});

test('polling goes on past false and undefined, but not past 0', async (t) => {
  const answers = [false, undefined, 0, 1];
  t.is(await Deadline.within(ample, undefined, (deadline) => deadline.poll(awaited, async () => answers.shift())), 0);
});

test('the log of a wait ends with what it finally saw', async (t) => {
  const logOf = (seenOn) =>
    Deadline.within(ample, undefined, async (deadline) => {
      const answers = [false, true];
      await deadline.poll({ ...awaited, goal: 'it' }, async () => {
        const isThere = await answers.shift();
        deadline.note(seenOn(isThere));
        return isThere;
      });
      return deadline.log.entries.map(({ message }) => message);
    });
  t.deepEqual(await logOf((isThere) => `saw ${Number(isThere)}`), ['waiting for it', 'saw 0', 'saw 1']);
  t.deepEqual(await logOf((isThere) => (isThere ? undefined : 'saw 0')), ['waiting for it', 'saw 0', 'saw that']);
});

test('a probe that breaks ends the wait', async (t) => {
  const error = new Error('broken');
  const waiting = Deadline.within(ample, undefined, (deadline) => deadline.poll(awaited, () => Promise.reject(error)));
  await t.throwsAsync(waiting, { is: error });
});

test("an abort ends the wait with the parent's reason, and no new work starts", async (t) => {
  const [parent, reason] = [new AbortController(), new Error('interrupted')];
  const waiting = Deadline.within(ample, parent.signal, (deadline) => deadline.race(never));
  parent.abort(reason);
  await t.throwsAsync(waiting, { is: reason });
  await t.throwsAsync(
    Deadline.within(ample, parent.signal, async () => t.fail()),
    { is: reason },
  );
  t.deepEqual(getEventListeners(parent.signal, 'abort'), []);
});
