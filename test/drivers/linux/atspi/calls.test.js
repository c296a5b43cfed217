import dbus from '@particle/dbus-next';
import test from 'ava';
import { Calls } from '../../../../dist/drivers/linux/atspi/calls.js';
import { Toolkits } from '../../../../dist/drivers/linux/atspi/toolkit.js';
import { Unanswered } from '../../../../dist/rig/base/fault.js';

const element = ':1.5 /element';
const standard = (name) => `org.freedesktop.DBus.Error.${name}`;
const failingWith = (type, text = '') => new Calls({ call: () => Promise.reject(new dbus.DBusError(type, text)) });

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
  const toolkits = new Toolkits({ property: async (_ref, _owner, name) => said[name] });
  await t.throwsAsync(toolkits.of(element), { instanceOf: Unanswered });
  said = { ToolkitName: '', Version: '' };
  t.false((await toolkits.of(element)).isGtk4);
  said = { ToolkitName: 'GTK', Version: '4.8.3' };
  t.true((await toolkits.of(element)).isGtk4);
});
