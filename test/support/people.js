// What a scripted person does in each app, and the steps that must come of it.
// The points are those of Debian 12's apps with DejaVu Sans.
import { control } from './control.js';
import { inProject } from './sandbox.js';

const named = (role, name) => ({ role, name });
const [field, search] = [{ role: 'textfield' }, named('textfield', 'Search')];
const describedField = { ...field, description: 'Search...' };
const says = (name) => ({ shows: named('text', name) });

export const people = {
  mousepad: {
    args: ['mousepad'],
    async play({ type, press, click }) {
      await type('one audit');
      await press('ctrl+f');
      await press(...'audot', 'BackSpace', 'BackSpace', ...'it');
      await press('Escape');
      await click([110, 12]);
      await click([170, 112]);
      await click([123, 235]);
      await click([490, 358]);
    },
    steps: [
      { type: 'one audit', into: { role: 'textarea' } },
      { press: 'Mod+F', shows: field },
      { type: 'audit', into: field },
      { press: 'Escape', hides: field },
      { menu: ['Search', 'Find and Replace'], opens: 'find' },
      { check: named('checkbox', 'Match case') },
      { click: named('button', 'Close'), closes: 'find' },
    ],
  },
  featherpad: {
    args: ['featherpad', '--standalone'],
    async play({ type, press, click, wait }) {
      await type('one audit');
      await press('ctrl+f');
      await type('audit');
      await press('ctrl+f');
      await click([105, 10]);
      await click([140, 173]);
      await wait(1500);
      await click([159, 360]);
      await click([509, 507]);
    },
    steps: [
      { type: 'one audit', into: { role: 'textarea' } },
      { press: 'Mod+F', focuses: describedField },
      { type: 'audit', into: describedField },
      { press: 'Mod+F', hides: describedField },
      { menu: ['Options', 'Preferences'], opens: 'preferences' },
      { check: named('checkbox', 'Use a shared search history') },
      { click: named('button', 'Close'), closes: 'preferences' },
    ],
  },
  control: {
    args: [control],
    async play({ type, press, click }) {
      await press('ctrl+f');
      await type('audit');
      await press('Escape');
      await press('ctrl+k');
      await press('Escape');
      await click([300, 164]);
    },
    steps: [
      { press: 'Mod+F', shows: search },
      { type: 'audit', into: search },
      { press: 'Escape', hides: search },
      { press: 'Mod+K', opens: 'quick' },
      { press: 'Escape', closes: 'quick' },
      { click: named('button', 'Add note'), ...says('Notes: 1') },
    ],
  },
  form: {
    args: [control, '--form'],
    async play({ click, doubleClick, rightClick, drag, scroll }) {
      await doubleClick([90, 97]);
      await rightClick([90, 97]);
      await click([130, 125]);
      await drag([400, 100], [540, 100]);
      await click([62, 187]);
      await click([295, 187]);
      await click([295, 237]);
      await scroll([150, 330], 12);
    },
    steps: [
      { doubleClick: named('button', 'Report'), ...says('Report opened') },
      { rightClick: named('button', 'Report'), shows: named('menuitem', 'Archive') },
      { click: named('menuitem', 'Archive'), ...says('Archived') },
      { drag: { from: named('text', 'Card'), to: named('text', 'Bin') }, ...says('Card binned') },
      { check: named('checkbox', 'Sync') },
      { choose: { option: 'Large', from: named('combobox', 'Size') } },
      { scroll: { on: named('table', 'Rows'), to: named('cell', 'Row 21') } },
    ],
  },
  login: {
    args: ['/usr/bin/python3', inProject('test/linux/forms/login.py')],
    quits: true,
    async play({ click, type, press }) {
      await click([100, 105]);
      await type('hunter2');
      await click([100, 65]);
      await type('ann');
      await press('Tab');
      await press('Return');
      await click([100, 225]);
      await press('ctrl+q');
    },
    steps: [
      { type: '${vars.password}', into: named('textfield', 'Key') },
      { type: 'ann', into: named('textfield', 'User') },
      { press: 'Tab', focuses: named('textfield', 'Key') },
      { press: 'Return', ...says('Hello ann') },
      { click: { ...named('button', 'Remove'), nth: 2 }, ...says('Second removed') },
      { press: 'Mod+Q', exits: true },
    ],
  },
};
