import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import { Deadline } from '../../dist/rig/base/deadline.js';
import { Unanswered } from '../../dist/rig/base/fault.js';
import { armEffects } from '../../dist/rig/steps/effects.js';
import { runSteps } from '../../dist/rig/steps/run-steps.js';
import { anywhere, Scene } from '../../dist/rig/ui/scene.js';

const silences = {
  hangs: [() => new Promise(() => {}), '\\.$'],
  refuses: [() => Promise.reject(new Unanswered('It is busy.')), '\\. It is busy\\.$'],
};
const element = { role: 'textfield' };
const effects = [
  ...['opens', 'closes'].map((kind) => ({ kind, window: 'panel' })),
  ...['shows', 'hides', 'focuses'].map((kind) => ({ kind, element })),
];

for (const [how, [windows, ending]] of Object.entries(silences)) {
  for (const effect of effects) {
    test(`before "${effect.kind}", an app that ${how} is not said to have shown anything`, async (t) => {
      const scene = new Scene({ windows: { list: windows, pause: sleep } }, {}, () => ({}));
      const arm = (deadline) => armEffects([effect], 'F', { scene, deadline, scope: anywhere });
      const { message } = await t.throwsAsync(Deadline.within(20, undefined, arm));
      t.regex(message, new RegExp(`^F is to .*, but the state before it could not be read within 20 ms${ending}`));
    });
  }
}

test('a time-out says so when most of the time went before the input', async (t) => {
  const hintAfter = async (delay) => {
    const window = { id: 'main', title: 'Main' };
    const driver = { list: async () => [window], takeFocus: async () => true, pause: sleep };
    const scene = new Scene({ windows: driver, input: { press: () => new Promise(() => {}) } }, {}, () => ({}));
    scene.window = () => (delay ? sleep(delay, window) : window);
    const session = { run: { host: { system: {} } }, launched: { scene } };
    const step = { action: { kind: 'press', chord: {} }, effects: [], in: 'main', timeout: 2000 };
    return (await t.throwsAsync(runSteps([step], { session, onStep() {} }), { message: /could not be sent/ })).hint;
  };
  const [prompt, late] = await Promise.all([hintAfter(0), hintAfter(1100)]);
  t.is(prompt, undefined);
  t.regex(late, /^The step had used [\d.]+ s of its time before the input/);
});
