import { failed } from '../../../rig/base/fault.js';
import type { ElementRef, Fact } from '../../../rig/model/elements.js';
import type { Point, Size } from '../../../rig/model/geometry.js';
import type { Chord } from '../../../rig/model/keys.js';
import type { Direction } from '../../../rig/ports/input.js';
import { requestActivation } from './activation.js';
import type { ActivationRoute } from './activation-routes.js';
import { Attributes, found } from './attributes.js';
import { constants } from './constants.js';
import { Elements } from './elements.js';
import type { Foundation } from './foundation.js';
import { otherAppInFront } from './front-app.js';
import { Handles } from './handles.js';
import { Keyboard } from './keyboard.js';
import { isEnabledWhenOpen } from './menus.js';
import { hasCome, listen } from './notifications.js';
import { ping } from './ping.js';
import { click, pointAt } from './pointer.js';
import {
  activityOf,
  commandLineOf,
  countersOf,
  environmentOf,
  findProcess,
  listProcesses,
  listZombies,
  panelServices,
  processesRunFor,
} from './processes.js';
import { listWindows, readSession } from './screen.js';
import { Scrolling } from './scrolling.js';
import { packStruct } from './struct.js';
import { Wheel } from './wheel.js';

export interface KeyboardFocus {
  frontmost: boolean;
  /** The window that has the keyboard, or would have it if the app were in front. */
  window?: ElementRef;
  /** Whether the app's focused element says that it has the keyboard now. */
  elementFocused: boolean;
}

/** These need no framework. */
export const processRequests = ({ c }: Foundation) => ({
  listProcesses: () => listProcesses(c),
  findProcess: (pid: number) => findProcess(c, pid),
  environmentOf: (pid: number) => environmentOf(c, pid),
  commandLineOf: (pid: number) => commandLineOf(c, pid),
  listZombies: () => listZombies(c),
  processesRunFor: (pid: number) => processesRunFor(c, pid),
  panelServices: (among?: number[]) => panelServices(c, among),
  countersOf: (pid: number) => countersOf(c, pid),
  activityOf: (pid: number) => activityOf(c, pid),
  listen: (name: string) => listen(c, name),
  hasCome: (token: number) => hasCome(c, token),
  stopListening: (token: number) => c.notify_cancel(token),
});

export function desktopRequests(cf: Foundation) {
  const [ax, handles, keyboard] = [new Attributes(cf), new Handles(cf), new Keyboard(cf)];
  const scrolling = new Scrolling(ax, handles);
  const elements = new Elements(ax, handles, scrolling);
  const wheel = new Wheel(ax);
  const perform = (ref: ElementRef, action: string): number => {
    const element = handles.get(ref);
    return element ? cf.c.AXUIElementPerformAction(element, cf.string(action)) : constants.kAXErrorInvalidUIElement;
  };
  return {
    session: () => readSession(cf),
    requestPostEvents: () => cf.c.CGRequestPostEventAccess(),
    windows: (pids: number[]) => listWindows(cf, pids),

    surfaces: (pid: number) => elements.surfaces(pid),
    menuBar: (pid: number) => elements.menuBar(pid),
    isEnabledWhenOpen: (ref: ElementRef) => isEnabledWhenOpen(ax, handles.get(ref)),
    statusItems: (pid: number) => elements.statusItems(pid),
    children: (ref: ElementRef, all: boolean, from: number) => scrolling.children(ref, all, from),
    isPartial: (ref: ElementRef) => scrolling.isPartial(ref),
    read: (ref: ElementRef, facts: readonly Fact[]) => elements.read(ref, facts),
    frame: (ref: ElementRef) => ax.frameOf(handles.get(ref)),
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
    ping: (pid: number) => ping(ax, pid),
    activate: (pid: number, route: ActivationRoute) => requestActivation(ax, pid, route),
    raise(window: ElementRef): void {
      perform(window, constants.kAXRaiseAction);
      for (const key of [constants.kAXMainAttribute, constants.kAXFocusedAttribute]) ax.write(handles.get(window), key);
    },
    focusElement: (ref: ElementRef) => ax.write(handles.get(ref), constants.kAXFocusedAttribute),

    press: (pid: number, chords: Chord[]) => keyboard.press(pid, chords),
    type: (pid: number, text: string) => keyboard.type(pid, text),
    pointAt: (pid: number, ref: ElementRef) => pointAt(ax, handles.get(ref), pid, scrolling.viewOf(ref)),
    click: (pid: number, point: Point) => click(ax, point, pid),
    turnWheel: (pid: number, point: Point, direction: Direction, isFirst: boolean, numbers: number[] | null) =>
      wheel.turn(pid, point, direction, isFirst, numbers ?? undefined),
    /** Returns its role. */
    requirePressable(ref: ElementRef): string | undefined {
      const element = handles.get(ref);
      const names = element && ax.copy((out) => cf.c.AXUIElementCopyActionNames(element, out));
      if (
        names &&
        found(names.code) &&
        cf.items(names.object).some((name) => cf.text(name) === constants.kAXPressAction)
      )
        return handles.notesOn(ref).role;
      throw failed('The element offers no accessibility action. Use "click".');
    },
    pressElement: (ref: ElementRef) => perform(ref, constants.kAXPressAction),
    resize: (window: ElementRef, size: Size) =>
      ax.write(
        handles.get(window),
        constants.kAXSizeAttribute,
        cf.own(cf.c.AXValueCreate(constants.kAXValueTypeCGSize, packStruct('CGSize', size))),
      ),
  };
}

export type Requests = ReturnType<typeof processRequests> & ReturnType<typeof desktopRequests>;
