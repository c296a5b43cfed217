import type { ElementRef } from '../../../../rig/model/elements.js';
import { isWithin } from '../../../../rig/model/geometry.js';
import type { AppWindow } from '../../../../rig/model/windows.js';
import { procFile } from '../../proc.js';
import { installAdvice } from '../../programs.js';
import type { HasState } from '../calls.js';
import { hidden, type Identity, type Sight, showing } from '../toolkit.js';
import { Gtk3 } from './gtk3/index.js';

const menuBorder = 3;

/** GTK 2, whose accessibility is in modules from which that of GTK 3 was made. */
export class Gtk2 extends Gtk3 {
  /** Later versions do not read this one. */
  static override readonly variables = { GDK_BACKEND: 'x11', GTK2_MODULES: 'gail:atk-bridge' };
  static override readonly matches = ({ name }: Identity): boolean => name === 'GAIL';

  /** It loads its modules before it shows any window. */
  static override readonly remedyFor = (pid: number): string | undefined => {
    const libraries = procFile(pid, 'maps') ?? '';
    if (
      !libraries.includes('/libgtk-x11-2.0.so') ||
      /libgail\.so.*libatk-bridge|libatk-bridge.*libgail\.so/s.test(libraries)
    )
      return undefined;
    return `GTK 2 offers one only through two modules. ${installAdvice('libgail-common libatk-adaptor')}`;
  };

  override readonly followsAppearance = false;

  override switchedOnBy(): string {
    return 'GTK2_MODULES';
  }

  /** The entries of an open menu may not say that they show. Those of a closed one keep their places. */
  override async sightOf(ref: ElementRef, has: HasState, exactly: boolean): Promise<Sight | undefined> {
    const { containers } = this;
    const isInMenu = containers.is(containers.parentOf(ref), 'menu');
    if (!isInMenu || !has('visible') || has('showing')) return super.sightOf(ref, has, exactly);
    const [box, popups] = await Promise.all([this.boxOf(ref), this.popups()]);
    const isItsMenu = ({ bounds }: AppWindow): boolean =>
      box !== undefined && isWithin(box, bounds) && bounds.width - box.width <= 2 * menuBorder;
    return popups.some(isItsMenu) ? showing : hidden;
  }
}
