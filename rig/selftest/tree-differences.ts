// Where the driver and xa11y disagree about what a selector could find. How each nests its groups is left aside.

import { quote } from '../base/words.js';
import type { ElementFacts, Role } from '../model/elements.js';
import { intersect } from '../model/geometry.js';
import type { PeerElement } from './second-opinion.js';

/** `parent` is an index into the same list. */
export type DumpedElement = Partial<ElementFacts> & { parent?: number };

/** xa11y's roles for each of ours. It draws some lines elsewhere, and that is no disagreement. */
const peerRoles: Record<Role, string[]> = {
  window: ['window', 'dialog', 'alert'],
  button: ['button'],
  checkbox: ['check_box', 'switch'],
  radio: ['radio_button'],
  combobox: ['combo_box'],
  textfield: ['text_field', 'spin_button'],
  textarea: ['text_area'],
  password: ['text_field'],
  text: ['static_text', 'heading'],
  link: ['link'],
  image: ['image'],
  slider: ['slider'],
  progressbar: ['progress_bar'],
  scrollbar: ['scroll_bar'],
  tab: ['tab'],
  list: ['list'],
  listitem: ['list_item', 'tree_item'],
  table: ['table', 'list'],
  row: ['table_row', 'tree_item'],
  cell: ['table_cell'],
  toolbar: ['toolbar'],
  menubar: ['menu_bar'],
  menu: ['menu', 'menu_item'],
  menuitem: ['menu_item'],
  group: ['group', 'split_group', 'tab_group'],
};

interface Item {
  role: string;
  /** The roles of xa11y that it may have. */
  kinds: string[];
  name: string;
  value: string;
  focused?: boolean;
  enabled?: boolean;
  showing: boolean;
}

function ourItem({ role, name = '', value = '', focused, enabled }: DumpedElement): Item {
  const kinds = role?.portable ? peerRoles[role.portable] : [];
  // A dump has only what was showing.
  return { role: role?.portable ?? role?.native ?? '?', kinds, name, value, focused, enabled, showing: true };
}

/** xa11y calls an element visible also when it is scrolled away, or its container is hidden. */
function peerItem(element: PeerElement, all: readonly PeerElement[]): Item {
  const lineage = [element];
  for (let next = all[element.parent ?? -1]; next; next = all[next.parent ?? -1]) lineage.push(next);
  const { bounds } = element;
  const isInView = (outer: PeerElement): boolean =>
    !bounds || !outer.bounds || intersect(bounds, outer.bounds) !== undefined;
  return { ...element, kinds: [element.role], showing: lineage.every((one) => one.visible && isInView(one)) };
}

/** One reader may call a label's text its name, and the other its value. */
const textOf = ({ name, value }: Item): string => name || value;
const isSameKind = (a: Item, b: Item): boolean => a.kinds.some((kind) => b.kinds.includes(kind));
const controlRoles = Object.entries(peerRoles).flatMap(([role, kinds]) => (role === 'group' ? [] : kinds));
const isTelling = (item: Item): boolean => item.name !== '' || item.kinds.some((kind) => controlRoles.includes(kind));
const describe = (item: Item): string =>
  textOf(item) ? `${item.role} ${quote(textOf(item))}` : `unnamed ${item.role}`;

/** From the surest way to pair two elements to the least sure. */
const pairings: ((ours: Item, theirs: Item) => boolean)[] = [
  (ours, theirs) => theirs.showing && isSameKind(ours, theirs) && textOf(ours) === textOf(theirs),
  (ours, theirs) => textOf(ours) !== '' && textOf(ours) === textOf(theirs) && theirs.showing,
  (ours, theirs) => isSameKind(ours, theirs) && textOf(ours) === textOf(theirs),
  (ours, theirs) => theirs.showing && isSameKind(ours, theirs) && !(textOf(ours) && textOf(theirs)),
];

function disagreements(ours: Item, theirs: Item): string[] {
  const isField = ours.kinds.some((kind) => /^text_/.test(kind));
  // Readers differ on whether a window, or a table's cell, has the focus that is within it.
  const takesFocus = isField || ours.role === 'button';
  const facts = [
    ours.kinds.length > 0 && !isSameKind(ours, theirs) && ['role', ours.role, theirs.role],
    textOf(ours) !== textOf(theirs) && ['name', quote(ours.name), quote(theirs.name)],
    isField && ours.value !== theirs.value && ['value', quote(ours.value), quote(theirs.value)],
    takesFocus && ours.focused === !theirs.focused && ['focused', ours.focused, theirs.focused],
    ours.role !== 'window' && ours.enabled === !theirs.enabled && ['enabled', ours.enabled, theirs.enabled],
    !theirs.showing && ['showing', true, false],
  ];
  return facts.flatMap((fact) =>
    fact ? [`${describe(ours)}: ${fact[0]} is ${fact[1]} for apprig, and ${fact[2]} for xa11y.`] : [],
  );
}

/** Lines that are the same become one. */
function counted(lines: readonly string[]): string[] {
  return [...new Set(lines)].map((line) => {
    const times = lines.filter((other) => other === line).length;
    return times > 1 ? `${line} (${times} times)` : line;
  });
}

export function treeDifferences(
  ourWindows: readonly { elements: readonly DumpedElement[] }[],
  peerWindows: readonly { elements: readonly PeerElement[] }[],
): string[] {
  const ours = new Set(ourWindows.flatMap(({ elements }) => elements.map(ourItem)).filter(isTelling));
  const theirs = new Set(
    peerWindows.flatMap(({ elements }) => elements.map((element) => peerItem(element, elements))).filter(isTelling),
  );
  const lines: string[] = [];
  for (const isPair of pairings) {
    for (const item of ours) {
      const peer = [...theirs].find((other) => isPair(item, other));
      if (!peer) continue;
      ours.delete(item);
      theirs.delete(peer);
      lines.push(...disagreements(item, peer));
    }
  }
  return counted([
    ...lines,
    ...[...ours].map((item) => `Only apprig has ${describe(item)}.`),
    ...[...theirs].filter(({ showing }) => showing).map((item) => `Only xa11y has ${describe(item)}.`),
  ]);
}
