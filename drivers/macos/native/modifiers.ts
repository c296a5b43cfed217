import { blocked } from '../../../rig/base/fault.js';
import type { Modifier } from '../../../rig/model/keys.js';
import type { Pointer } from './bindings.js';
import { constants as k } from './constants.js';
import type { Foundation } from './foundation.js';

// Some apps read only the bit that says which side's key is down.
const command = { code: k.kVK_Command, mask: k.kCGEventFlagMaskCommand, side: k.NX_DEVICELCMDKEYMASK };
const keys: Record<Modifier, { code: number; mask: number; side: number }> = {
  Mod: command,
  Meta: command,
  Control: { code: k.kVK_Control, mask: k.kCGEventFlagMaskControl, side: k.NX_DEVICELCTLKEYMASK },
  Alt: { code: k.kVK_Option, mask: k.kCGEventFlagMaskAlternate, side: k.NX_DEVICELALTKEYMASK },
  Shift: { code: k.kVK_Shift, mask: k.kCGEventFlagMaskShift, side: k.NX_DEVICELSHIFTKEYMASK },
};

export const flagsOf = (modifiers: readonly Modifier[]): number =>
  modifiers.reduce((all, modifier) => all | keys[modifier].mask | keys[modifier].side, 0);

export const modifiersIn = (flags: number): Modifier[] =>
  (['Mod', 'Control', 'Alt', 'Shift'] as const).filter((name) => flags & keys[name].mask);

/** The modifiers that stay down between steps. Every event carries their flags, and no other input releases them. */
export const heldModifiers = new Set<Modifier>();

/** Meta is Command too. */
export const distinct = (modifiers: readonly Modifier[]): Modifier[] => [
  ...new Set(modifiers.map((modifier) => (modifier === 'Meta' ? 'Mod' : modifier))),
];

export const modifierAt = (code: number): Modifier | undefined =>
  (['Mod', 'Control', 'Alt', 'Shift'] as const).find((name) => keys[name].code === code);

/** Takes an event that has just been made, and sets its flags. */
export function withFlags(cf: Foundation, kind: string, event: Pointer | null, flags: number): Pointer {
  if (event === null) throw blocked(`macOS made no ${kind} event. Run "apprig doctor".`);
  // Also when zero, or earlier modifiers may carry over: a wheel would scroll sideways, or zoom the screen.
  cf.c.CGEventSetFlags(cf.own(event), flags | flagsOf([...heldModifiers]));
  return event;
}

export const keyEvent = (cf: Foundation, code: number, isDown: boolean, flags: number): Pointer =>
  withFlags(cf, 'key', cf.c.CGEventCreateKeyboardEvent(null, code, isDown), flags);

/** Flags on the pointer's events are not enough: some apps, and AppKit's drags, ask the system which keys are down. */
export function modifierEvents(cf: Foundation, modifiers: readonly Modifier[], isDown: boolean): Pointer[] {
  const own = distinct(modifiers).filter((modifier) => !heldModifiers.has(modifier));
  const events = own.map((modifier, index) =>
    keyEvent(cf, keys[modifier].code, isDown, flagsOf(own.slice(0, isDown ? index + 1 : index))),
  );
  return isDown ? events : events.reverse();
}
