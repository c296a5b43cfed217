import { now } from '../../../rig/base/clock.js';
import { blocked } from '../../../rig/base/fault.js';
import type { ButtonEvent, InputEvent, WheelEvent } from '../../../rig/ports/listener.js';
import type { Pointer } from './bindings.js';
import { constants as k } from './constants.js';
import type { Foundation } from './foundation.js';
import type { Keyboard } from './keyboard.js';
import { modifierAt, modifiersIn } from './modifiers.js';

const buttons = new Map<number, Pick<ButtonEvent, 'kind' | 'button'>>([
  [k.kCGEventLeftMouseDown, { kind: 'down', button: 'left' }],
  [k.kCGEventLeftMouseUp, { kind: 'up', button: 'left' }],
  [k.kCGEventRightMouseDown, { kind: 'down', button: 'right' }],
  [k.kCGEventRightMouseUp, { kind: 'up', button: 'right' }],
  [k.kCGEventOtherMouseDown, { kind: 'down', button: 'other' }],
  [k.kCGEventOtherMouseUp, { kind: 'up', button: 'other' }],
]);
const heard = [
  ...buttons.keys(),
  ...[k.kCGEventKeyDown, k.kCGEventKeyUp, k.kCGEventFlagsChanged, k.kCGEventLeftMouseDragged, k.kCGEventScrollWheel],
];
const mostUnits = 20;
const grant =
  'Allow Input Monitoring for your terminal in System Settings > Privacy & Security, and then start the terminal again.';

interface OpenTap {
  port: Pointer;
  close(): void;
}

/** Taps these types of events on their way to one process. */
export function openTap(cf: Foundation, pid: number, options: number, types: number[], callback: Pointer): OpenTap {
  const { c } = cf;
  const mask = types.reduce((all, type) => all + 2 ** type, 0);
  const port = c.CGEventTapCreateForPid(pid, k.kCGTailAppendEventTap, options, mask, callback, null);
  if (port === null) throw blocked(`macOS made no event tap for the app. ${grant}`);
  const source = c.CFMachPortCreateRunLoopSource(null, port, 0);
  const close = (): void => {
    // This also takes its source off the run loop.
    c.CFMachPortInvalidate(cf.own(port));
    cf.own(source);
  };
  if (source === null) {
    close();
    throw blocked('macOS made no run loop source for the event tap.');
  }
  c.CFRunLoopAddSource(c.CFRunLoopGetCurrent(), source, c.variable('kCFRunLoopDefaultMode'));
  return { port, close };
}

/** Node runs no run loop, so tapped events wait until this does. */
export function runTaps({ c }: Foundation): void {
  const mode = c.variable('kCFRunLoopDefaultMode');
  while (c.CFRunLoopRunInMode(mode, 0, 1) === k.kCFRunLoopRunHandledSource);
}

/** Listens to what a person does in one process. */
export class EventTap {
  private open?: OpenTap;
  private callback?: Pointer;
  private wasSecure = false;
  private readonly events: InputEvent[] = [];

  constructor(
    private readonly cf: Foundation,
    private readonly keyboard: Keyboard,
  ) {}

  start(pid: number): void {
    const { c } = this.cf;
    // Without the permission a tap may still be made, and then gets no keys.
    if (!c.CGPreflightListenEventAccess()) throw blocked(`macOS does not let the rig listen to input. ${grant}`);
    this.callback ??= c.tapCallback((type, event) => this.receive(type, event));
    this.open = openTap(this.cf, pid, k.kCGEventTapOptionListenOnly, heard, this.callback);
  }

  take(): InputEvent[] {
    const { c } = this.cf;
    if (!this.open) throw blocked('The event tap is gone.');
    runTaps(this.cf);
    const isSecure = c.IsSecureEventInputEnabled() !== 0;
    if (isSecure && !this.wasSecure) this.gap('Secure input was on, and macOS reports no keys while it is.');
    this.wasSecure = isSecure;
    return this.events.splice(0);
  }

  stop(): void {
    this.open?.close();
    this.open = undefined;
  }

  private gap(reason: string): void {
    this.events.push({ kind: 'gap', at: now(), reason });
  }

  private receive(type: number, event: Pointer | null): void {
    const { c } = this.cf;
    if (type === k.kCGEventTapDisabledByTimeout || type === k.kCGEventTapDisabledByUserInput) {
      if (this.open) c.CGEventTapEnable(this.open.port, true);
      this.gap('macOS turned the event tap off for a moment.');
      return;
    }
    if (event === null) return;
    const [at, modifiers] = [now(), modifiersIn(Number(c.CGEventGetFlags(event)))];
    const field = (number: number): number => Number(c.CGEventGetIntegerValueField(event, number));
    if (type === k.kCGEventFlagsChanged) {
      const modifier = modifierAt(field(k.kCGKeyboardEventKeycode));
      const others = modifiers.filter((one) => one !== modifier);
      const kind = others.length < modifiers.length ? 'key' : 'key-up';
      if (modifier) this.events.push({ kind, at, key: { modifier }, modifiers: others });
      return;
    }
    if (type === k.kCGEventKeyDown || type === k.kCGEventKeyUp) {
      const key = this.keyboard.keyAt(field(k.kCGKeyboardEventKeycode), modifiers.includes('Mod'));
      if (type === k.kCGEventKeyUp) return void this.events.push({ kind: 'key-up', at, key });
      // Option types characters, and named keys carry control codes.
      const types = !modifiers.includes('Mod') && !modifiers.includes('Control');
      const isText = types && (!key || !('name' in key) || /^(Space|Numpad(?!Enter))/.test(key.name));
      const repeat = field(k.kCGKeyboardEventAutorepeat) !== 0 && { isRepeat: true as const };
      this.events.push({ kind: 'key', at, key, modifiers, text: isText ? this.textOf(event) : undefined, ...repeat });
      return;
    }
    const [point, button] = [c.CGEventGetLocation(event), buttons.get(type)];
    const isMiddle = button?.button === 'other' && field(k.kCGMouseEventButtonNumber) === k.kCGMouseButtonCenter;
    if (button) this.events.push({ ...button, ...(isMiddle && { button: 'middle' }), at, point, modifiers });
    if (type === k.kCGEventLeftMouseDragged) this.events.push({ kind: 'move', at, point });
    if (type !== k.kCGEventScrollWheel) return;
    // A trackpad moves by less than a line.
    const [up, left] = [field(k.kCGScrollWheelEventPointDeltaAxis1), field(k.kCGScrollWheelEventPointDeltaAxis2)];
    const direction: WheelEvent['direction'] =
      Math.abs(up) >= Math.abs(left) ? (up > 0 ? 'up' : 'down') : left > 0 ? 'left' : 'right';
    if (up !== 0 || left !== 0) this.events.push({ kind: 'wheel', at, direction, point });
  }

  private textOf(event: Pointer): string {
    const [length, units] = [Buffer.alloc(8), Buffer.alloc(2 * mostUnits)];
    this.cf.c.CGEventKeyboardGetUnicodeString(event, mostUnits, length, units);
    return units.toString('utf16le', 0, 2 * length.readUInt32LE()).replace(/[\p{Cc}\uf700-\uf8ff]/gu, '');
  }
}
