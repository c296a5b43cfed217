import { Unanswered } from '../../../../rig/base/fault.js';
import type { ElementRef } from '../../../../rig/model/elements.js';
import { busNameOf, type Calls, refOf, rootPath } from '../calls.js';
import { type Context, type Identity, Toolkit, type Variables } from '../toolkit.js';
import { AccessKit } from './accesskit.js';
import { Chromium } from './chromium.js';
import { Firefox } from './firefox.js';
import { Gtk2 } from './gtk2.js';
import { Gtk3 } from './gtk3/index.js';
import { Gtk4 } from './gtk4/index.js';
import { Qt } from './qt/index.js';
import { Swing } from './swing.js';
import { WebKit } from './webkit.js';

type Module = typeof Toolkit & { matches(identity: Identity, calls: Calls): boolean | Promise<boolean> };

/** The first that matches serves an app. */
const modules: Module[] = [Gtk2, Gtk3, Gtk4, Qt, Chromium, Firefox, WebKit, Swing, AccessKit];

/** An app's toolkit is not known before it starts, so it gets the variables of all. */
export const toolkitVariables: Variables = Object.assign({}, ...modules.map(({ variables }) => variables));

/** The variables that hold a list of settings. The plan's own come last, and so prevail. */
export function toolkitSettings(executable: string, planned: Variables): Variables {
  const settings = modules.flatMap(({ settingsFor }) => Object.entries(settingsFor?.(executable) ?? {}));
  return Object.fromEntries(settings.map(([name, ours]) => [name, `${ours} ${planned[name] ?? ''}`.trim()]));
}

export const remedyFor = (pid: number): string | undefined => modules.map((one) => one.remedyFor?.(pid)).find(Boolean);

/** The toolkit behind each name on the bus. */
export class Toolkits {
  private readonly known = new Map<string, Toolkit>();

  constructor(private readonly context: Context) {}

  get inUse(): Toolkit[] {
    return [...this.known.values()];
  }

  async of(ref: ElementRef): Promise<Toolkit> {
    const busName = busNameOf(ref);
    const toolkit = this.known.get(busName) ?? (await this.identify(ref));
    // An app that is still starting may give no name yet. Another question may have identified it meanwhile.
    if (toolkit.identity.name && !this.known.has(busName)) this.known.set(busName, toolkit);
    return this.known.get(busName) ?? toolkit;
  }

  private async identify(ref: ElementRef): Promise<Toolkit> {
    const { calls } = this.context;
    const root = refOf(busNameOf(ref), rootPath);
    const [told, version = ''] = await Promise.all(
      ['ToolkitName', 'Version'].map((property) => calls.property<string>(root, 'Application', property)),
    );
    // A process whose tree is embedded in another's has no root.
    const name = told ?? (await calls.attributes(ref))?.toolkit;
    // Taken for another toolkit, GTK 4 would seem to show nothing.
    if (name === undefined || (/^gtk$/i.test(name) && !version))
      throw new Unanswered('The app does not say which toolkit it uses.');
    const identity = { name, version, root };
    for (const module of modules) if (await module.matches(identity, calls)) return new module(this.context, identity);
    return new Toolkit(this.context, identity);
  }
}
