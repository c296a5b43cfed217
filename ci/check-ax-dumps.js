// Has the macOS driver read AeroSpace's dumps of real apps' windows, and holds what it makes of them to the dumps.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Elements } from '../dist/drivers/macos/native/elements.js';
import { Handles } from '../dist/drivers/macos/native/handles.js';
import { knownRoles } from '../dist/drivers/macos/native/roles.js';
import { windowsAt } from '../dist/drivers/macos/native/screen.js';
import { Scrolling } from '../dist/drivers/macos/native/scrolling.js';
import { getOrInsert } from '../dist/rig/base/maps.js';
import { centreOf, isEmpty } from '../dist/rig/model/geometry.js';
import { DumpedAttributes, Element, foundationWith, parseDump } from './evidence/ax-dump.js';
import { Findings, folderArgument } from './evidence/findings.js';

const facts = ['role', 'name', 'id', 'value', 'focused', 'enabled', 'checked', 'selected', 'expanded'];
const ofApp = ['Frontmost', 'FocusedWindow', 'FocusedUIElement', 'MenuBar', 'ExtrasMenuBar'];
const contentButtons = ['AXDefaultButton', 'AXCancelButton'];

const folder = folderArgument('node ci/check-ax-dumps.js AeroSpace/axDumps');
const findings = new Findings();
const dumps = [];
for (const file of readdirSync(folder, { recursive: true }).sort()) {
  if (!file.endsWith('.json5')) continue;
  try {
    dumps.push({ file, ...parseDump(readFileSync(join(folder, file), 'utf8')) });
  } catch (error) {
    findings.judge('dumps', `${file} is not a dump. ${error.message}`);
  }
}

const elementsOf = ({ window, app, buttons }) => [window, app, ...buttons.map(([, button]) => button)];
const pairOf = (element, attribute) => `${attribute} of ${element.role}`;
const namedErrors = new Map();
for (const element of dumps.flatMap(elementsOf))
  for (const [attribute, error] of Object.entries(element.errors))
    getOrInsert(namedErrors, pairOf(element, attribute), () => new Set()).add(error);

/** Older dumps name no errors. The newer ones stand in for them, and else a general failure does. */
function guess(element, attribute) {
  const pair = pairOf(element, attribute);
  const named = namedErrors.get(pair);
  if (!named) findings.skip('which error it gives, so a general failure was assumed', pair);
  return !named || named.has('failure') ? 'failure' : [...named][0];
}

function checkDump({ file, window, app, buttons, level }) {
  const ax = new DumpedAttributes(app, guess);
  const handles = new Handles(ax.cf);
  const elements = new Elements(ax, handles, new Scrolling(ax, handles));
  const read = (element) => elements.read(handles.keep(element), facts);
  /** `holds` may also throw, as the driver does for an error that it does not tolerate. */
  const check = (kind, claim, holds) => {
    try {
      findings.judge(kind, !holds() && `${file}: expected that ${claim}.`);
    } catch (error) {
      findings.judge(kind, `${file}: could not read whether ${claim}. ${error.message}`);
    }
  };

  check('apps', 'the app tells its focus and its menu bars', () => ax.read(app, ofApp));
  for (const { role } of Object.values(app.values).filter((value) => value instanceof Element))
    if (!knownRoles.includes(role)) findings.skip('a role that is not in the SDK', role);
  if (!window.role) return findings.skip('the window has no attributes', file);

  check('windows', 'the window is a window, with its title as its name', () => {
    const { role, name } = read(window);
    return role.portable === 'window' && (!window.values.AXTitle || name === window.values.AXTitle);
  });
  check('windows listed', 'the app lists the window, with its bounds and its close button', () => {
    const surface = elements.surfaces(1).find(({ ref }) => handles.get(ref) === window);
    const closeButton = ax.one(window, 'CloseButton');
    return surface && !surface.isPopup && ax.cf.is('AXUIElement', closeButton) === Boolean(window.values.AXCloseButton);
  });
  // AeroSpace's authors name a dump for what it shows.
  const isAlert = /(^|_)alert[._]/.test(file);
  check('alerts told from other windows', `the window is ${isAlert ? 'an' : 'no'} alert`, () => {
    return read(window).role.isAlert === isAlert;
  });
  const isFilePanel = /native_(open|save)/.test(file);
  check('file panels told from other windows', `the window is ${isFilePanel ? 'a' : 'no'} file panel`, () => {
    return elements.surfaces(1).some((surface) => surface.isFilePanel) === isFilePanel;
  });
  for (const [attribute, button] of buttons) {
    const isChrome = !contentButtons.includes(attribute);
    check('buttons', `${attribute} is a button of ${isChrome ? 'the title bar' : 'the app'}`, () => {
      const { role, enabled } = read(button);
      return role.portable === 'button' && role.isChrome === isChrome && enabled === (button.values.AXEnabled !== 0);
    });
  }

  const bounds = ax.frame({ Position: window.values.AXPosition, Size: window.values.AXSize });
  if (level === undefined || !bounds || isEmpty(bounds))
    return findings.skip('the window has no level or no size', file);
  check('window levels', `the window, at level ${level}, keeps a click from an app behind it`, () => {
    const listed = { kCGWindowNumber: 1, kCGWindowOwnerPID: 1, kCGWindowLayer: level, kCGWindowBounds: bounds };
    return windowsAt(foundationWith([listed]), { ...centreOf(bounds), pid: 2 }).length === 1;
  });
}

for (const dump of dumps) checkDump(dump);
findings.skip('no dump has them', 'the contents of windows');
process.exitCode = findings.print();
