import test from 'ava';
import { Deadline } from '../../dist/rig/deadline.js';
import { armEffects } from '../../dist/rig/steps/effects.js';
import { Unanswered } from '../../dist/rig/ui/driver.js';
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
      const scene = new Scene({ windows, pause: async () => {} }, {}, () => ({}));
      const arm = (deadline) => armEffects([effect], 'F', { scene, deadline, scope: anywhere });
      const { message } = await t.throwsAsync(Deadline.within(20, undefined, arm));
      t.regex(message, new RegExp(`^F is to .*, but the state before it could not be read within 20 ms${ending}`));
    });
  }
}
