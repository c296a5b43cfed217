import { failed } from '../../../rig/base/fault.js';
import type { ElementRef, Fact } from '../../../rig/model/elements.js';
import type { Point } from '../../../rig/model/geometry.js';
import type { Chord, Modifier } from '../../../rig/model/keys.js';
import type { Direction } from '../../../rig/ports/input.js';
import { requestActivation } from './activation.js';
import type { ActivationRoute } from './activation-routes.js';
import { Attributes, found, succeeded } from './attributes.js';
import { constants } from './constants.js';
import { Elements } from './elements.js';
import { endingRequests } from './endings.js';
import type { Foundation } from './foundation.js';
import { otherAppInFront } from './front-app.js';
import { grantRequests } from './grants.js';
import { Handles } from './handles.js';
import { pointAt, requireOnTop } from './hit-test.js';
import { Keyboard } from './keyboard.js';
import { isEnabledWhenOpen } from './menus.js';
import { hasCome, listen } from './notifications.js';
import { pasteboardRequests } from './pasteboard.js';
import { pointerRequests } from './pointer.js';
import * as processes from './processes.js';
import { listWindows, readSession, type Spot } from './screen.js';
import { Scrolling } from './scrolling.js';
import { selfCheckRequests } from './self-check.js';
import { packStruct } from './struct.js';
import { EventTap } from './tap.js';
import { Wheel } from './wheel.js';
import { windowRequests } from './window-changes.js';

export interface KeyboardFocus {
  frontmost: boolean;
  /** The window that has the keyboard, or would have it if the app were in front. */
  window?: ElementRef;
  /** Whether the app's focused element says that it has the keyboard now. */
  elementFocused: boolean;
}

/** These need no framework. */
export const processRequests = ({ c }: Foundation) => ({
  listProcesses: () => processes.listProcesses(c),
  findProcess: (pid: number) => processes.findProcess(c, pid),
  environmentOf: (pid: number) => processes.environmentOf(c, pid),
  commandLineOf: (pid: number) => processes.commandLineOf(c, pid),
  listZombies: () => processes.listZombies(c),
  processesRunFor: (pid: number) => processes.processesRunFor(c, pid),
  panelServices: (among?: number[]) => processes.panelServices(c, among),
  ...endingRequests(c),
  countersOf: (pid: number) => processes.countersOf(c, pid),
  activityOf: (pid: number) => processes.activityOf(c, pid),
  listen: (name: string) => listen(c, name),
  hasCome: (token: number) => hasCome(c, token),
  stopListening: (token: number) => c.notify_cancel(token),
});

export function desktopRequests(cf: Foundation) {
  const [ax, handles, keyboard] = [new Attributes(cf), new Handles(cf), new Keyboard(cf)];
  const scrolling = new Scrolling(ax, handles);
  const elements = new Elements(ax, handles, scrolling);
  const wheel = new Wheel(ax);
  const tap = new EventTap(cf, keyboard);
  const offers = (ref: ElementRef, action: string): boolean => {
    const element = handles.get(ref);
    const names = element && ax.copy((out) => cf.c.AXUIElementCopyActionNames(element, out));
    return !!names && found(names.code) && cf.items(names.object).some((name) => cf.text(name) === action);
  };
  return {
    session: () => readSession(cf),
    ...grantRequests(cf),
    windows: (pids: number[]) => listWindows(cf, pids),

    startTap: (pid: number) => tap.start(pid),
    takeTapped: () => tap.take(),
    stopTap: () => tap.stop(),

    surfaces: (pid: number, menuAt: Point | null) => elements.surfaces(pid, menuAt ?? undefined),
    turnOnWith: (attribute: string) => void elements.switches.add(attribute),
    holdsPage: (window: ElementRef) => elements.holdsPage(window),
    menuBar: (pid: number) => elements.menuBar(pid),
    isEnabledWhenOpen: (ref: ElementRef) => isEnabledWhenOpen(ax, handles.get(ref)),
    statusItems: (pid: number) => elements.statusItems(pid),
    children: (ref: ElementRef, all: boolean, from: number) => scrolling.children(ref, all, from),
    isPartial: (ref: ElementRef) => scrolling.isPartial(ref),
    read: (ref: ElementRef, facts: readonly Fact[]) => elements.read(ref, facts),
    frame: (ref: ElementRef) => scrolling.frameOf(ref),
    originOfContents: (list: ElementRef) => scrolling.originOfContents(list),
    keepOnly: (refs: ElementRef[]) => handles.keepOnly(refs),

    // The app itself is asked: NSWorkspace's answer freezes in a process without a run loop.
    focus(pid: number): KeyboardFocus {
      const app = ax.read(ax.application(pid), ['Frontmost', 'FocusedWindow', 'FocusedUIElement']);
      const frontmost = cf.number(app?.Frontmost) === 1;
      return {
        frontmost,
        window: cf.is('AXUIElement', app?.FocusedWindow) ? handles.keep(app.FocusedWindow) : undefined,
        elementFocused: !frontmost && cf.number(ax.one(app?.FocusedUIElement, 'Focused')) === 1,
      };
    },
    otherAppInFront: (ownPids: number[]) => otherAppInFront(ax, ownPids),
    ping: (pid: number) => ax.ping(pid),
    activate: (pid: number, route: ActivationRoute) => requestActivation(ax, pid, route),
    raise(window: ElementRef): void {
      ax.perform(handles.get(window), constants.kAXRaiseAction);
      for (const key of [constants.kAXMainAttribute, constants.kAXFocusedAttribute]) ax.write(handles.get(window), key);
    },
    focusElement: (ref: ElementRef) => ax.write(handles.get(ref), constants.kAXFocusedAttribute),

    keyboardState: () => keyboard.state(),
    press: (pid: number, chords: Chord[]) => keyboard.press(pid, chords),
    keyDown: (pid: number, chord: Chord) => keyboard.keyDown(pid, chord),
    keyUp: (pid: number, chord: Chord) => keyboard.keyUp(pid, chord),
    type: (pid: number, text: string) => keyboard.type(pid, text),
    pointAt: (pid: number, ref: ElementRef) =>
      pointAt(ax, handles.get(ref), pid, scrolling.viewOf(ref), (other) => elements.describe(other)),
    hitTest: (spot: Spot) => requireOnTop(ax, spot, 'pointed at'),
    ...pointerRequests(ax),
    ...selfCheckRequests(ax),
    turnWheel: (spot: Spot, direction: Direction, modifiers: readonly Modifier[], isFirst: boolean) =>
      wheel.turn(spot, direction, modifiers, isFirst),
    scrollIntoView: (ref: ElementRef) =>
      offers(ref, constants.AXScrollToVisible) && succeeded(ax.perform(handles.get(ref), constants.AXScrollToVisible)),
    /** Undefined if the window has none. */
    closeButton(window: ElementRef): { ref: ElementRef; isEnabled: boolean } | undefined {
      const button = ax.one(handles.get(window), 'CloseButton');
      if (!cf.is('AXUIElement', button)) return undefined;
      return { ref: handles.keep(button, window), isEnabled: cf.number(ax.one(button, 'Enabled')) !== 0 };
    },
    /** Returns its role. */
    requirePressable(ref: ElementRef): string | undefined {
      if (offers(ref, constants.kAXPressAction)) return handles.notesOn(ref).role;
      throw failed('The element offers no accessibility action. Use "click".');
    },
    pressElement: (ref: ElementRef) => ax.perform(handles.get(ref), constants.kAXPressAction),
    setValue(ref: ElementRef, value: number): number {
      const number = cf.own(
        cf.c.CFNumberCreate(null, constants.kCFNumberFloat64Type, Buffer.from(Float64Array.of(value).buffer)),
      );
      return ax.write(handles.get(ref), constants.kAXValueAttribute, number);
    },
    select(ref: ElementRef, location: number, length: number): number {
      const range = cf.own(
        cf.c.AXValueCreate(constants.kAXValueTypeCFRange, packStruct('CFRange', { location, length })),
      );
      return ax.write(handles.get(ref), constants.kAXSelectedTextRangeAttribute, range);
    },
    ...windowRequests(ax, handles),
    ...pasteboardRequests(cf),
  };
}

export type Requests = ReturnType<typeof processRequests> & ReturnType<typeof desktopRequests>;
