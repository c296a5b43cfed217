import type { Modifier } from '../../../rig/model/keys.js';
import type { KeyEvent } from '../../../rig/ports/listener.js';
import { keyOfKeysym, modifierKeysyms } from './keymap.js';

const masks = { Shift: 1, capsLock: 2, Mod: 4, Alt: 8, numLock: 16, Meta: 64, thirdLevel: 128, group: 0x6000 };
const keypadSigns = { first: 0xffaa, last: 0xffb9, offset: 0xff80 };
/** Each has a left and a right key. */
const modifierKeys: Record<number, Modifier> = Object.fromEntries(
  (['Shift', 'Mod', 'Alt', 'Meta'] as const).flatMap((name) =>
    [0, 1].map((side) => [modifierKeysyms[name] + side, name]),
  ),
);
/** Below these are the keysyms of letters and of dead keys. */
const firstFunctionKeysym = 0xfe80;

/** Shift, Control and the rest, Num Lock, the layout's switch and AltGr. */
const isModifier = (keysym: number): boolean =>
  (keysym >= 0xffe1 && keysym <= 0xffee) || [0xff7e, 0xff7f].includes(keysym) || (keysym > 0xfe00 && keysym < 0xfe20);
const isKeypadSign = (keysym: number): boolean => keysym >= keypadSigns.first && keysym <= keypadSigns.last;
const offKeypad = (keysym: number): number => (isKeypadSign(keysym) ? keysym - keypadSigns.offset : keysym);

export const modifiersIn = (state: number): Modifier[] =>
  (['Mod', 'Alt', 'Meta', 'Shift'] as const).filter((name) => state & masks[name]);

/** What a key with this row of the keyboard map means in this state. Undefined for a lock or a switch of the layout. */
export function keyEventOf(keysyms: readonly number[], state: number): KeyEvent | undefined {
  const [plain = 0, second = 0] = keysyms;
  const modifiers = modifiersIn(state);
  const modifier = modifierKeys[plain];
  if (isModifier(plain)) return modifier && { kind: 'key', key: { modifier }, modifiers };
  const isNumber = (state & masks.numLock) !== 0 && isKeypadSign(second);
  const key = keyOfKeysym(isNumber ? second : plain);
  if (modifiers.some((name) => name !== 'Shift')) return { kind: 'key', key, modifiers };
  if (key && 'name' in key && !isNumber && !isKeypadSign(plain))
    return { kind: 'key', key, modifiers, text: key.name === 'Space' ? ' ' : undefined };
  if (!key && plain >= firstFunctionKeysym && plain <= 0xffff) return { kind: 'key', modifiers };

  const column = state & masks.thirdLevel ? 4 : state & masks.group ? 2 : 0;
  const typed = keyOfKeysym(offKeypad(keysyms[column + Number(isNumber || state & masks.Shift)] || plain));
  const text = typed && 'character' in typed ? typed.character : '';
  if (!(state & masks.capsLock)) return { kind: 'key', key, modifiers, text };
  return { kind: 'key', key, modifiers, text: state & masks.Shift ? text.toLowerCase() : text.toUpperCase() };
}
