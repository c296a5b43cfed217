import test from 'ava';
import { withLaunch } from '../../bench/launch.js';
import { Bus } from '../../dist/drivers/linux/atspi/bus.js';
import { ifAnswered } from '../../dist/rig/base/fault.js';
import { walkWindow } from '../../dist/rig/ui/tree.js';
import { eventually, inProject } from '../support/sandbox.js';

const control = inProject('examples/control/build/control');
/** GTK 3 keeps memory for each element that it hands out. */
const handsOut = /^(GetChildren|GetChildAtIndex|GetAccessibleAtPoint|Parent)$/;

test('in GTK 3 only the covered button is refused, and a second look costs the app no memory', (t) =>
  withLaunch(control, { args: ['--form', '--covered-button'] }, async ({ driver: { windows, accessibility } }) => {
    const window = await eventually('the form', async () => (await windows.list())[0]);
    const nodes = await eventually('its tree', () => ifAnswered(walkWindow(accessibility, window, ['role', 'name'])));
    const refusals = async () => {
      const aims = nodes
        .filter(({ facts }) => facts.name)
        .map(({ ref, facts }) =>
          accessibility.pointAt(ref, window).then(
            () => [],
            ({ status, message }) => [[facts.name, status, message]],
          ),
        );
      return (await Promise.all(aims)).flat();
    };
    const wanted = [['Report', 'failed', 'It is covered by the text "Loading".']];
    t.deepEqual(await refusals(), wanted);

    accessibility.setMeasured(true);
    const [asked, { call }] = [[], Bus.prototype];
    Bus.prototype.call = function (question) {
      asked.push(question.member === 'Get' ? question.body[1] : question.member);
      return call.call(this, question);
    };
    t.deepEqual(await refusals(), wanted);
    t.true(asked.includes('GetExtents'));
    t.deepEqual(
      asked.filter((member) => handsOut.test(member)),
      [],
    );
  }));
