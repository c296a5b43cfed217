import { quote, unknownName } from '../base/words.js';

/** `Mod` is Command on macOS and Control on Linux. `Meta` is Command on macOS and Super on Linux. */
export type Modifier = 'Mod' | 'Control' | 'Alt' | 'Shift' | 'Meta';

const functionKeys = ['F1', 'F2', 'F3', 'F4', 'F5', 'F6', 'F7', 'F8', 'F9', 'F10', 'F11', 'F12'] as const;
const digits = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'] as const;
export const keypadKeys = ([...digits, 'Add', 'Subtract', 'Multiply', 'Divide', 'Decimal', 'Enter'] as const).map(
  (name) => `Numpad${name}` as const,
);
export const namedKeys = [
  ...(['Escape', 'Return', 'Tab', 'Space', 'Backspace', 'Delete', 'Insert', 'Menu'] as const),
  ...(['Up', 'Down', 'Left', 'Right', 'Home', 'End', 'PageUp', 'PageDown'] as const),
  ...functionKeys,
  ...keypadKeys,
];

export type NamedKey = (typeof namedKeys)[number];

export interface Chord {
  /** As the plan wrote it. */
  label: string;
  modifiers: Modifier[];
  key: { name: NamedKey } | { character: string } | { modifier: Modifier };
}

export const isModifier = (key: Chord['key'] | undefined): boolean => key !== undefined && 'modifier' in key;

/** All that a chord holds down, apart from an ordinary key. */
export const modifiersOf = ({ modifiers, key }: Chord): Modifier[] =>
  'modifier' in key ? [...modifiers, key.modifier] : modifiers;

const modifierNames: Record<string, Modifier> = {
  Mod: 'Mod',
  // Linux has no Command key, and people who write Cmd+W mean the platform's shortcut.
  Cmd: 'Mod',
  Command: 'Mod',
  '⌘': 'Mod',
  Ctrl: 'Control',
  Control: 'Control',
  '⌃': 'Control',
  Alt: 'Alt',
  Option: 'Alt',
  Opt: 'Alt',
  '⌥': 'Alt',
  Shift: 'Shift',
  '⇧': 'Shift',
  Meta: 'Meta',
  Super: 'Meta',
};

const keyNames: Record<string, Chord['key']> = {
  ...Object.fromEntries(namedKeys.map((name) => [name, { name }])),
  ...Object.fromEntries((['Up', 'Down', 'Left', 'Right'] as const).map((name) => [`Arrow${name}`, { name }])),
  ...Object.fromEntries(Object.entries(modifierNames).map(([name, modifier]) => [name, { modifier }])),
  Esc: { name: 'Escape' },
  Enter: { name: 'Return' },
  Del: { name: 'Delete' },
  Ins: { name: 'Insert' },
  ContextMenu: { name: 'Menu' },
  PgUp: { name: 'PageUp' },
  PgDn: { name: 'PageDown' },
  Plus: { character: '+' },
  Minus: { character: '-' },
  Comma: { character: ',' },
  Period: { character: '.' },
  Slash: { character: '/' },
};

function find<T>(names: Record<string, T>, typed: string): T | undefined {
  const plain = typed.replace(/[\s_]/g, '').toLowerCase();
  return Object.entries(names).find(([name]) => name.toLowerCase() === plain)?.[1];
}

function lookUp<T>(kind: string, names: Record<string, T>, typed: string): T {
  const found = find(names, typed);
  if (found === undefined) throw new Error(unknownName(kind, typed, Object.keys(names)));
  return found;
}

/** Reads `Shift` or `Cmd+Alt`. */
export const parseModifiers = (label: string): Modifier[] =>
  label.split(/\s*[+,]\s*|(?<=[⌘⌃⌥⇧])(?=[⌘⌃⌥⇧])/).map((name) => lookUp('modifier', modifierNames, name));

/** Reads `Mod+K`, `ctrl + f`, `Cmd-W`, `⌘W`, `Esc`, `Ctrl++` or a lone `Alt`. A letter's case never implies Shift. */
export function parseChord(label: string): Chord {
  const modifiers = new Set<Modifier>();
  let rest = label.trim().normalize();
  for (;;) {
    const [prefix, symbol, word] = /^(?:([⌘⌃⌥⇧])(?=.)(?:\s*\+(?=.))?|([a-z]+)\s*[+-])\s*/i.exec(rest) ?? [];
    if (prefix === undefined) break;
    modifiers.add(lookUp('modifier', modifierNames, symbol ?? word ?? ''));
    rest = rest.slice(prefix.length);
  }
  if (rest === '') {
    throw new Error(`${quote(label)} names no key. Write it like Mod+K or Escape.`);
  }
  if (/\s/.test(rest) && !find(keyNames, rest)) {
    throw new Error(
      `${quote(label)} is not one chord. Join its keys with +, as in Ctrl+K, and give each chord a step.`,
    );
  }
  const key =
    [...rest].length === 1 && !find(modifierNames, rest)
      ? { character: rest.toLowerCase() }
      : lookUp('key', keyNames, rest);
  return { label, modifiers: [...modifiers], key };
}
