import { Unanswered } from '../../../rig/base/fault.js';
import { type Attributes, succeeded } from './attributes.js';
import { constants } from './constants.js';

/** An app answers accessibility on its main thread. False for one that does not support it; no answer throws. */
export function ping(ax: Attributes, pid: number): boolean {
  const { cf } = ax;
  const [application, keys] = [ax.application(pid), cf.array([cf.string(constants.kAXRoleAttribute)])];
  const { code } = ax.copy((out) => cf.c.AXUIElementCopyMultipleAttributeValues(application, keys, 0, out));
  if (code === constants.kAXErrorNotImplemented) return false;
  if (succeeded(code)) return true;
  throw new Unanswered(`The app refuses accessibility queries (error ${code}).`);
}
