import type { ElementRef } from '../../../rig/model/elements.js';
import type { Point, Size } from '../../../rig/model/geometry.js';
import type { Outline } from '../../../rig/model/join.js';
import type { ShowState } from '../../../rig/model/windows.js';
import type { Attributes } from './attributes.js';
import { constants as k } from './constants.js';
import type { Handles } from './handles.js';
import { packStruct } from './struct.js';

const attributes = { minimized: k.kAXMinimizedAttribute, fullscreen: k.kAXFullScreenAttribute };

/** An app that animates a change may answer late, and has taken it all the same. */
const isTaken = (code: number): boolean => code === k.kAXErrorSuccess || code === k.kAXErrorCannotComplete;

export function windowRequests(ax: Attributes, handles: Handles) {
  const { cf } = ax;
  return {
    resize(window: ElementRef, size: Size): number {
      const value = cf.own(cf.c.AXValueCreate(k.kAXValueTypeCGSize, packStruct('CGSize', size)));
      return ax.write(handles.get(window), k.kAXSizeAttribute, value);
    },
    move(window: ElementRef, topLeft: Point): number {
      const value = cf.own(cf.c.AXValueCreate(k.kAXValueTypeCGPoint, packStruct('CGPoint', topLeft)));
      return ax.write(handles.get(window), k.kAXPositionAttribute, value);
    },
    windowState(window: ElementRef): keyof typeof attributes | undefined {
      const values = ax.read(handles.get(window), ['Minimized', 'FullScreen']);
      return cf.number(values?.Minimized) ? 'minimized' : cf.number(values?.FullScreen) ? 'fullscreen' : undefined;
    },
    minimizedWindows: (pid: number): (Outline & { ref: ElementRef })[] =>
      ax.elementsIn(ax.one(ax.application(pid), 'Windows')).flatMap((window) => {
        const bounds = cf.number(ax.one(window, 'Minimized')) ? ax.frameOf(window) : undefined;
        return bounds ? [{ ref: handles.keep(window), title: ax.text(window, 'Title'), bounds }] : [];
      }),
    /** False if the window refuses. To press the green button would make it full screen, and zooming goes both ways. */
    changeWindow(ref: ElementRef, state: Exclude<ShowState, 'normal'>, isOn: boolean): boolean {
      const window = handles.get(ref);
      if (state !== 'maximized')
        return isTaken(ax.write(window, attributes[state], cf.c.variable(isOn ? 'kCFBooleanTrue' : 'kCFBooleanFalse')));
      const button = ax.one(window, 'ZoomButton');
      if (!cf.is('AXUIElement', button) || cf.number(ax.one(button, 'Enabled')) === 0) return false;
      // Where the button only zooms, it has no action of that name.
      return isTaken(ax.perform(button, k.AXZoomWindow)) || isTaken(ax.perform(button, k.kAXPressAction));
    },
  };
}
