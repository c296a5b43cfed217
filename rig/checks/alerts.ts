// What in a window counts as an alert, and how that is reported.

import { listed, quote } from '../base/words.js';
import { ancestorsOf, type Role, roleOf, type TreeNode } from '../model/elements.js';
import type { Verdict } from '../model/result.js';
import type { AppWindow } from '../model/windows.js';
import { announcesFailure, mentionsFailure, statesFailure } from './failure-words.js';
import { healthChecks } from './health.js';
import { fault, notMeasured, warning } from './verdict.js';

/** A message box, or anything else that says that something failed. */
export interface Alert {
  texts: string[];
  /** One that does not may be a toast or a progress box, and so may leave by itself. */
  saysFailure: boolean;
  /** Otherwise it is a part of its window. */
  isWindow: boolean;
  /** Labels that only stand together may tell of different failures. */
  isLabels?: boolean;
  /** A step that selects one of these means the alert. */
  nodes: TreeNode[];
}

/** More texts than this in a row are a document or a log. */
const mostTextsInMessage = 6;
/** Pixels do not tell where a log starts, so a window with more lines may be one. */
const mostLinesRead = 15;
const longestLabel = 400;
const mostLinesInLabel = 4;
const mostQuoted = 5;

const rolesOfWork: readonly Role[] = ['textfield', 'textarea', 'combobox', 'list', 'table', 'menubar', 'tab', 'slider'];
const rolesWithText: readonly (Role | undefined)[] = ['text', 'group', 'window', 'listitem', undefined];

const isBox = ({ facts }: TreeNode): boolean => facts.role?.isAlert === true;
const isNotice = (node: TreeNode): boolean =>
  node.facts.role?.isNotice === true || (node.parent !== undefined && roleOf(node) === 'window');

/** Some error dialogs show their message in a text area that cannot be edited. A long one is a document. */
const isDialogText = (node: TreeNode): boolean =>
  roleOf(node) === 'textarea' && node.facts.editable === false && (node.facts.value?.length ?? 0) <= longestLabel;

/** Whether its name or value may be words on screen that are no control's. */
export const mayHaveText = (node: TreeNode): boolean =>
  node.parent !== undefined &&
  !node.facts.role?.isContent &&
  (rolesWithText.includes(roleOf(node)) || isDialogText(node));

/** Whether an alert may be inside. A page may keep its toasts in a list. */
export const mayHoldAlert = (node: TreeNode): boolean =>
  !node.parent || mayHaveText(node) || ['list', 'tab', 'toolbar'].includes(roleOf(node) ?? '');

function textOf(node: TreeNode): string {
  const { name, genericName, value } = node.facts;
  // Nobody sees the name of a box or a bar.
  const isNameShown = !genericName && !isBox(node) && !isNotice(node);
  // Nobody sees the name of a label which has another text.
  const texts = roleOf(node) === 'text' ? [value, isNameShown && name] : [isNameShown && name, value];
  return (mayHaveText(node) && texts.map((text) => (text || '').trim()).find(Boolean)) || '';
}

export const textsOf = (nodes: readonly TreeNode[]): string[] => [...new Set(nodes.map(textOf).filter(Boolean))];

const partUnder = (top: TreeNode, nodes: readonly TreeNode[]): TreeNode[] =>
  nodes.filter((node) => node === top || ancestorsOf(node).includes(top));

/** Whether there is nothing to do there but to read a little and press a button. */
const isMessage = (nodes: readonly TreeNode[]): boolean =>
  textsOf(nodes).length <= mostTextsInMessage &&
  !nodes.some(
    (node) => node.facts.role?.isContent || (rolesOfWork.some((role) => role === roleOf(node)) && !isDialogText(node)),
  );

/** Of a message box, a bar, a toast or a dialog. `nodes` start with its top. */
function alertOf(nodes: TreeNode[], title: string, isWindow: boolean): Alert | undefined {
  const [top] = nodes;
  const texts = textsOf(nodes);
  const headings = [title, top?.facts.name ?? ''];
  const isAbout = headings.some((heading) => /^About\b/.test(heading));
  const saysFailure = headings.some(announcesFailure) || texts.some(isAbout ? statesFailure : mentionsFailure);
  const isHarmless = isAbout || nodes.some((node) => roleOf(node) === 'progressbar');
  if (!saysFailure && (isHarmless || !nodes.some(isBox))) return undefined;
  // A live region is there while it is empty, and a bar while it is folded away.
  const words = texts.length > 0 || isWindow ? texts : headings.filter(statesFailure);
  return isWindow || words.length > 0 ? { texts: words, saysFailure, isWindow, nodes } : undefined;
}

/** A list holds data, unless it or its item is a live region, as a page's toasts are. */
function isListed(node: TreeNode): boolean {
  const line = [node, ...ancestorsOf(node)];
  return line.some((one) => roleOf(one) === 'list') && !line.some(({ facts }) => facts.role?.isStatus);
}

/** Texts that follow one another, with no control in between. */
function passagesIn(nodes: readonly TreeNode[]): TreeNode[][] {
  const passages: TreeNode[][] = [[]];
  for (const node of nodes) {
    // Outside a dialog, a text area that cannot be edited is a log.
    const isLabel = mayHaveText(node) && !isDialogText(node);
    if (!isLabel || node.facts.role?.isStatus) passages.push([]);
    if (!isLabel) continue;
    if (textOf(node) && !isListed(node)) passages.at(-1)?.push(node);
  }
  return passages;
}

const isErrorLabel = (text: string): boolean =>
  text.length <= longestLabel && text.split('\n').length <= mostLinesInLabel && statesFailure(text);

/** A header or a tab repeats the name of a document, whatever that is. A name is no sentence. */
const isDocumentName = (text: string, title: string): boolean =>
  text !== '' && title.includes(text) && !/[.!]$/.test(text);

/** Many texts that come together are a document or a log. A few that come among them later are a message again. */
function newsIn(passage: TreeNode[], earlier: ReadonlySet<string>): TreeNode[] {
  const { length } = textsOf(passage);
  if (length <= mostTextsInMessage) return passage;
  const fresh = passage.filter((node) => !earlier.has(textOf(node)));
  return textsOf(fresh).length <= Math.min(mostTextsInMessage, length / 2) ? fresh : [];
}

/** Many toolkits have no role for a banner, so only its words tell. */
function labelsIn(nodes: readonly TreeNode[], { title, earlier }: WindowState): Alert[] {
  return passagesIn(nodes.filter((node) => !isDocumentName(textOf(node), title)))
    .map((passage) => newsIn(passage, earlier))
    .filter((passage) => textsOf(passage).some(isErrorLabel))
    .map((passage) => passage.filter((node) => mentionsFailure(textOf(node))))
    .map((own) => ({ texts: textsOf(own), saysFailure: true, isWindow: false, isLabels: true, nodes: own }));
}

/** Such as "Notes - Error: could not save". A document's name would be in a label too, or have no colon. */
function errorInTitle(nodes: readonly TreeNode[], title: string): Alert[] {
  const isError = (part: string): boolean =>
    part.includes(': ') && statesFailure(part) && !nodes.some((node) => textOf(node).includes(part));
  const texts = title.split(/ [-–—] /).filter(isError);
  return texts.length > 0 ? [{ texts, saysFailure: true, isWindow: false, nodes: [] }] : [];
}

/** A window that has shown something else is `ordinary`: an alert is only a part of it. The app's `first` most likely is. */
export type Standing = 'new' | 'first' | 'ordinary';

export interface WindowState {
  title: string;
  standing: Standing;
  /** The texts that it has shown before, other than in an alert. */
  earlier: ReadonlySet<string>;
}

function isWholeWindow(nodes: TreeNode[], { title, standing }: WindowState): boolean {
  const box = nodes.find(isBox);
  if (standing !== 'ordinary' && box && textsOf(partUnder(box, nodes)).length === textsOf(nodes).length) return true;
  if (standing !== 'new') return isMessage(nodes) && announcesFailure(title);
  const hasBar = nodes.some(({ parent, facts }) => parent && facts.role?.isNotice);
  return (isMessage(nodes) && !hasBar) || announcesFailure(title);
}

export function alertsIn(tree: readonly TreeNode[], window: WindowState): Alert[] {
  const nodes = tree.filter((node) => ancestorsOf(node).every(mayHoldAlert));
  const [root] = nodes;
  if (!root) return [];
  if (isBox(root) || isWholeWindow(nodes, window)) return [alertOf(nodes, window.title, true) ?? []].flat();

  const alerts: Alert[] = [];
  const taken = new Set<TreeNode>();
  for (const top of nodes.filter((node) => isBox(node) || isNotice(node))) {
    const part = partUnder(top, nodes);
    if (taken.has(top) || !(isBox(top) || top.facts.role?.isNotice || isMessage(part))) continue;
    for (const node of part) taken.add(node);
    const alert = alertOf(part, '', false);
    if (alert) alerts.push(alert);
  }
  return [
    ...alerts,
    ...errorInTitle(nodes, window.title),
    ...labelsIn(
      nodes.filter((node) => !taken.has(node)),
      window,
    ),
  ];
}

/** Of a window that has no tree. `texts` are what was read in its pixels, if anything. */
export function alertWithoutTree(title: string, isDialog: boolean, texts: string[] = []): Alert[] {
  const isShort = texts.length <= mostTextsInMessage;
  const saysFailure = announcesFailure(title) || (isShort && texts.some(mentionsFailure));
  const isAlert = saysFailure || (isDialog && isShort && !/^About\b/.test(title));
  return isAlert ? [{ texts, saysFailure, isWindow: true, nodes: [] }] : [];
}

/** Of the lines that were read in the pixels of an ordinary window. Undefined if they may be a document or a log. */
export function errorsAmong(lines: readonly string[]): Alert[] | undefined {
  if (lines.length > mostLinesRead) return undefined;
  const texts = lines.filter(isErrorLabel);
  return texts.length > 0 ? [{ texts, saysFailure: true, isWindow: false, nodes: [] }] : [];
}

export const labelsOf = (nodes: readonly TreeNode[]): string[] => textsOf(nodes).slice(0, mostQuoted + 1);

function describe({ title, bounds }: AppWindow, texts: readonly string[]): string {
  const says = texts.length > 0 ? `, which says ${listed(texts.map(quote), mostQuoted)}` : '';
  return `${quote(title)} ${bounds.width}×${bounds.height}${says}`;
}

export const describeAlert = (window: AppWindow, { texts, isWindow }: Alert): string =>
  `${isWindow ? '' : 'one inside '}${describe(window, texts)}`;

/** Without the advice, since `allow` would find its `text` in that too. */
export const alertFinding = (descriptions: readonly string[]): Verdict =>
  fault(healthChecks.alert, `The app showed an alert that no step awaited: ${listed(descriptions, 3)}.`);

export function unexpectedAlerts(descriptions: readonly string[]): Verdict {
  const { name, reason } = alertFinding(descriptions);
  return fault(name, `${reason}\nIf that is meant, await its text in a step, or accept it under "allow".`);
}

export const failureToasts = (descriptions: readonly string[]): Verdict =>
  warning('toasts', `A toast told of a failure, and left by itself: ${listed(descriptions, 3)}.`);

export function unexpectedWindows(windows: readonly { window: AppWindow; texts: readonly string[] }[]): Verdict {
  const all = listed([...new Set(windows.map(({ window, texts }) => describe(window, texts)))], 3);
  const advice = 'If that is meant, give it a name under "windows", or await it in a step.';
  return warning(healthChecks.window, `The app showed a window that no step awaited: ${all}.\n${advice}`);
}

export function unreadWindows(windows: readonly AppWindow[]): Verdict {
  const all = listed([...new Set(windows.map((window) => describe(window, [])))], 3);
  return notMeasured(
    healthChecks.alert,
    `whether an error shows in ${all}. No accessibility tree could be read there, or not all of one.`,
  );
}
