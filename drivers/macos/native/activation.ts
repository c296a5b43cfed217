import { appKit } from './abi.js';
import type { ActivationRoute } from './activation-routes.js';
import type { Attributes } from './attributes.js';
import { cString } from './bindings.js';
import { constants } from './constants.js';
import { packStruct } from './struct.js';

export function requestActivation(ax: Attributes, pid: number, route: ActivationRoute): void {
  const { c } = ax.cf;
  if (route === 'NSRunningApplication') {
    c.load(appKit);
    const selector = (name: string): bigint | null => c.sel_registerName(cString(name));
    const [find, activate] = ['runningApplicationWithProcessIdentifier:', 'activateWithOptions:'] as const;
    const application = c[find](c.objc_getClass(cString('NSRunningApplication')), selector(find), pid);
    if (application) c[activate](application, selector(activate), 0);
  } else if (route === 'AXFrontmost') {
    ax.write(ax.application(pid), constants.kAXFrontmostAttribute);
  } else {
    const serialNumber = packStruct('ProcessSerialNumber', {});
    if (c.GetProcessForPID(pid, serialNumber) === 0)
      c.SetFrontProcessWithOptions(serialNumber, constants.kSetFrontProcessFrontWindowOnly);
  }
}
