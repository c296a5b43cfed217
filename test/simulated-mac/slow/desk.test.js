import test from 'ava';
import { deskContract, deskPlan, pointerSteps } from '../../contract/desk.js';
import { simulatedMac } from '../mac.js';

deskContract(
  'macOS',
  (t, isStubborn) => {
    const box = simulatedMac(t, 'desk', ...(isStubborn ? ['stubborn'] : []));
    return { box, app: { path: box.app }, flags: ['--disposable'] };
  },
  [{ title: 'the pointer has three buttons, and can be held', steps: pointerSteps }],
);

test.serial("the owner's clipboard is not read by a plan, and is put back whole", async (t) => {
  const mac = simulatedMac(t, 'desk');
  const owners = ['1 public.utf8-plain-text a private matter', '1 public.rtf in bold', '2 public.png a picture'];
  mac.write('pasteboard', `${owners.join('\n')}\n`);
  const scenarios = [
    { steps: ['{ expect: { clipboard: hello }, timeout: 500ms }'] },
    { steps: ['{ clipboard: ours }'] },
  ];
  const { text } = await mac.run(deskPlan({ path: mac.app }, scenarios), ['--authorize-desktop']);
  t.regex(text, /It holds no text/);
  t.deepEqual(mac.lines('pasteboard'), owners);
});

test.serial('a key and a button that are down when a step fails are released', async (t) => {
  const mac = simulatedMac(t, 'desk');
  const steps = ['{ keyDown: Shift }', '{ mouseDown: { name: Pad }, shows: { text: Never }, timeout: 1s }'];
  const { code } = await mac.run(deskPlan({ path: mac.app }, [{ steps }]));
  t.deepEqual([code, mac.leftovers()], [1, []]);
});
