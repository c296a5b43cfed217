import test from 'ava';
import { BusError } from '../../../../dist/drivers/linux/atspi/bus.js';
import { Calls } from '../../../../dist/drivers/linux/atspi/calls.js';
import { Gtk4 } from '../../../../dist/drivers/linux/atspi/toolkits/gtk4/index.js';
import { Toolkits } from '../../../../dist/drivers/linux/atspi/toolkits/registry.js';
import { Unanswered } from '../../../../dist/rig/base/fault.js';

const element = ':1.5 /element';
const standard = (name) => `org.freedesktop.DBus.Error.${name}`;
const failingWith = (type, text = '') => new Calls({ call: () => Promise.reject(new BusError(type, text)) });

test('only an error that says so means that an element is gone or lacks a member', async (t) => {
  for (const name of ['UnknownObject', 'UnknownInterface', 'UnknownMethod', 'UnknownProperty', 'NotSupported'])
    t.is(await failingWith(standard(name)).children(element), undefined);
  t.is(await failingWith(standard('InvalidArgs'), 'No such property “ChildCount”').childCount(element), undefined);
});

test('any other error is no answer', async (t) => {
  for (const type of [...['InvalidArgs', 'Failed', 'NoReply', 'AccessDenied'].map(standard), 'com.example.Busy']) {
    await t.throwsAsync(failingWith(type).children(element), { instanceOf: Unanswered });
    await t.throwsAsync(failingWith(type).childCount(element), { instanceOf: Unanswered });
  }
});

test('a toolkit that has not named itself yet is asked again', async (t) => {
  let said = {};
  const calls = { property: async (_ref, _owner, name) => said[name], attributes: async () => ({}) };
  const toolkits = new Toolkits({ calls });
  await t.throwsAsync(toolkits.of(element), { instanceOf: Unanswered });
  said = { ToolkitName: '', Version: '' };
  t.false((await toolkits.of(element)) instanceof Gtk4);
  said = { ToolkitName: 'GTK', Version: '4.8.3' };
  t.true((await toolkits.of(element)) instanceof Gtk4);
});
