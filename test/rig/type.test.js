import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import { Deadline } from '../../dist/rig/base/deadline.js';
import { prepareField } from '../../dist/rig/steps/type.js';
import { anywhere, Scene } from '../../dist/rig/ui/scene.js';

/** Types "hello" into a field that gives these values, one for each reading, and then stays at the last. */
function typeInto(masking, values) {
  const driver = {
    windows: { pause: sleep, takeFocus: async () => true },
    input: { editingKeys: {}, press: async () => 0, type: async ({ length }) => ({ sent: length }) },
    accessibility: {
      read: async () => ({ role: { masking }, focused: true, value: values.length > 1 ? values.shift() : values[0] }),
    },
  };
  const scene = Object.assign(new Scene(driver, {}, () => ({})), { target: async () => ({}) });
  return Deadline.within(2000, undefined, async (deadline) => {
    const post = await prepareField('hello', {}, false, { scene, deadline, scope: anywhere, send: (input) => input() });
    return (await post()).witness();
  });
}

test('a mask of the right length passes only in a field that can hide its text', async (t) => {
  await t.notThrowsAsync(typeInto('possible', ['', '*****']));
  await t.throwsAsync(typeInto(undefined, ['', '•••••']), { message: /hold "hello" .* It holds "•••••"/ });
});

test('a mask that the field held before does not excuse other text', async (t) => {
  await t.throwsAsync(typeInto('possible', ['•••', '•••', '', 'HELLO']), { message: /^Typing did not make/ });
});

test('a failure does not repeat what was typed into a mask', async (t) => {
  await t.throwsAsync(typeInto('possible', ['', '●●']), { message: /hold "•••••" .* It holds "••"/ });
});
