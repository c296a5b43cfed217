import { procFile } from '../../proc.js';
import { installAdvice } from '../../programs.js';
import type { Identity } from '../toolkit.js';
import { Gtk3 } from './gtk3/index.js';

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
}
