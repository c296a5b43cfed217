import { briefly, formTests } from './form.js';

const says = (text) => `shows: { name: ${text} }`;
const size = '{ role: combobox, name: Size }';
const steps = {
  doubleClick: `{ doubleClick: { name: Report }, ${says('Report opened')}, measure: double }`,
  rightClick: '{ rightClick: { name: Report }, shows: { role: menuitem, name: Archive } }',
  hover: '{ hover: { name: Help }, shows: { text: Opens the manual }, measure: hover }',
  drag: '{ drag: { from: { name: Card }, to: { name: Bin } }, hides: { name: Card }, measure: drag }',
  shiftClick: `{ click: { name: Report }, modifiers: Shift, ${says('Report clicked with Shift')} }`,
  check: '{ check: { name: Sync }, measure: check }',
  choose: `{ choose: { option: Large, from: ${size} }, measure: choose }`,
  scrollTo: '{ scroll: { on: { role: table }, to: { name: Row 900 } }, measure: reach }',
  click: `{ click: { name: Report }, ${says('Report clicked')} }`,
};
const measured =
  (...names) =>
  (t, { timings }) =>
    t.deepEqual(
      names.filter((name) => !timings.some((one) => one.name === name && one.complete && one.samples.length > 0)),
      [],
    );

const cases = [
  {
    title: 'the pointer clicks twice, clicks with the right button, hovers and drags, and each is timed',
    steps: [
      steps.doubleClick,
      steps.rightClick,
      `{ click: { role: menuitem, name: Archive }, ${says('Archived')} }`,
      steps.hover,
      '{ hover: { name: Bin }, hides: { text: Opens the manual } }',
      steps.drag,
      // A disabled element can be pointed at.
      '{ hover: { name: Publish } }',
      `{ press: Insert, ${says('Inserted')} }`,
      '{ press: Menu, shows: { role: menuitem, name: Archive } }',
      '{ press: Escape, hides: { role: menuitem, name: Archive } }',
    ],
    also: measured('double', 'double.frame', 'hover', 'hover.frame', 'drag', 'drag.frame'),
  },
  {
    title: 'modifiers are held during each input of the pointer, and no longer',
    steps: [
      steps.shiftClick,
      // It makes no double click with the one before.
      `{ click: { name: Report }, modifiers: Alt, ${says('Report clicked with Alt')} }`,
      `{ doubleClick: { name: Report, at: [5, 5] }, modifiers: [Mod, Shift], ${says('Report opened with Mod Shift')} }`,
      `{ hover: { name: Help }, modifiers: Shift, ${says('Hovered with Shift')} }`,
      `{ scroll: { on: { role: table }, for: 100ms }, modifiers: Alt, ${says('Scrolled with Alt')} }`,
      `{ drag: { from: { name: Card }, to: { name: Bin } }, modifiers: Shift, ${says('Card binned with Shift')} }`,
      steps.click,
    ],
  },
  {
    title: 'controls are checked, unchecked and chosen from, and their states can be asserted',
    steps: [
      '{ expect: { name: Publish, enabled: false } }',
      '{ expect: { name: Sync, checked: false } }',
      steps.check,
      // It is checked already, so nothing is sent.
      steps.check,
      `{ click: { name: Publish, enabled: true }, ${says('Published')} }`,
      '{ uncheck: { name: Sync }, shows: { name: Publish, enabled: false } }',
      steps.choose,
      '{ expect: { role: combobox, value: Large } }',
      '{ click: { name: Details, expanded: false, at: [6, 8] }, shows: { name: Details, expanded: true } }',
      '{ click: { name: Row 2, selected: false }, shows: { name: Row 2, selected: true } }',
    ],
    also(t, outcome) {
      measured('check.frame', 'choose.frame')(t, outcome);
      t.is(outcome.timings.find(({ name }) => name === 'check').samples.length, 1);
    },
  },
  {
    title: 'a list is scrolled to a row either way, and an action scrolls to its own target',
    steps: [
      // On a Mac this is some 150 pages.
      steps.scrollTo.replace(/}$/, ', timeout: 3min }'),
      '{ expect: { name: Row 900 } }',
      '{ scroll: { on: { role: table }, to: { name: Row 850 } } }',
      '{ expect: { name: Row 850 } }',
      '{ expect: { name: "/^Row (850|900)$/", count: 1 } }',
      `{ click: { name: Far }, ${says('Far clicked')} }`,
    ],
    also: measured('reach'),
  },
  {
    title: 'a tooltip that the pointer has raised does not keep it from the next target',
    steps: [steps.hover, '{ idle: 800ms }', steps.check],
  },
  {
    title: 'a step that has nothing to do cannot have an effect',
    steps: ['{ uncheck: { name: Sync }, shows: { name: Published } }'],
    code: 'precondition',
    reason: /Unchecking .* had nothing to do/,
  },
  {
    title: 'a click waits until its target has stopped moving',
    args: ['--sliding-button'],
    steps: [steps.check, steps.click],
  },
  ...[
    ['--ignore-double-click', steps.doubleClick, 'no-effect', /A double click on .* did not show/],
    ['--ignore-right-click', steps.rightClick, 'no-effect', /A right click on .* did not show/],
    ['--ignore-hover', steps.hover, 'no-effect', /Hovering over .* did not show/],
    ['--ignore-drop', steps.drag, 'no-effect', /Dragging .* did not hide/],
    ['--ignore-modifiers', steps.shiftClick, 'no-effect', /A click on .* with Shift did not show/],
    ['--revert-controls', steps.check, 'no-effect', /A click did not check/],
    ['--revert-controls', steps.choose, 'no-effect', /did not choose "Large".*It holds "Small"/],
    ['--ignore-wheel', steps.scrollTo, 'no-target', /moved nothing, and .*Row 900.* is not in view/],
    ['--covered-button', steps.click, 'no-target', /could not be reached.*Loading/],
    ['--sliding-button=4000', [steps.check, steps.click], 'no-target', /did not stop moving/],
    [
      '--stay-disabled',
      [steps.check, '{ expect: { name: Publish, enabled: true } }'],
      'unmet',
      /"Publish" } is showing, and is disabled/,
    ],
    [
      '--stay-disabled',
      [steps.check, `{ click: { name: Publish }, ${says('Published')} }`],
      'no-target',
      /did not become enabled/,
    ],
  ].map(([fault, written, code, reason]) => {
    const [last, ...first] = [written].flat().toReversed();
    return {
      title: `${fault} is caught by ${/\w+/.exec(last)}`,
      fault,
      steps: [...first, briefly(last)],
      code,
      reason,
    };
  }),
  {
    title: 'what cannot be checked is not taken for unchecked',
    steps: ['{ uncheck: { name: Bin } }'],
    code: 'no-target',
    reason: /cannot be checked/,
  },
  {
    title: 'an option that is not offered is named beside those that are',
    steps: [briefly(`{ choose: { option: Huge, from: ${size} } }`)],
    code: 'no-target',
    reason: /did not offer "Huge".*"Small", "Medium".*"Large"/,
  },
  {
    title: 'what shows beside a list is not found by scrolling it',
    steps: ['{ scroll: { on: { role: table }, to: { name: Report }, direction: up } }'],
    code: 'no-target',
    reason: /moved nothing, and .*Report.* is not in view/,
  },
  {
    title: 'a point outside the window is not clicked',
    steps: [briefly(`{ click: { at: [2000, 5] }, in: form, ${says('Report clicked')} }`)],
    code: 'no-target',
    reason: /The window is only \d+×\d+/,
  },
];

export const interactionContract = (open) => formTests(open, cases);
