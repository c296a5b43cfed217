import x11, {
  type Callback,
  type Client,
  type Display,
  type Extensions,
  type Property,
  type Queries,
  type XResource,
  type XTest,
} from 'x11';
import { blocked } from '../../../rig/base/fault.js';
import { connectAbstract } from '../libc.js';
import { timeEvents } from './event-times.js';
import type { Screen } from './screen.js';
import { cookieKind, type PrivateDisplay } from './xvfb.js';

const atomNames = [
  'AT_SPI_BUS',
  'ATOM',
  'CLIPBOARD',
  'INCR',
  'RESOURCE_MANAGER',
  'STRING',
  'TARGETS',
  'WINDOW',
  'WM_CHANGE_STATE',
  'WM_STATE',
  'WM_HINTS',
  'WM_NAME',
  'WM_NORMAL_HINTS',
  'WM_PROTOCOLS',
  'WM_DELETE_WINDOW',
  'WM_TAKE_FOCUS',
  'UTF8_STRING',
  '_MOTIF_WM_HINTS',
  '_NET_ACTIVE_WINDOW',
  '_NET_SUPPORTED',
  '_NET_SUPPORTING_WM_CHECK',
  '_NET_WM_STATE',
  '_NET_WM_STATE_FULLSCREEN',
  '_NET_WM_STATE_HIDDEN',
  '_NET_WM_STATE_MAXIMIZED_HORZ',
  '_NET_WM_STATE_MAXIMIZED_VERT',
  '_NET_WM_PING',
  '_NET_WM_NAME',
  '_NET_WM_USER_TIME',
  '_NET_WM_WINDOW_TYPE',
  '_NET_WM_WINDOW_TYPE_DIALOG',
  '_NET_WM_WINDOW_TYPE_NOTIFICATION',
  '_NET_WM_WINDOW_TYPE_DROPDOWN_MENU',
  '_NET_WM_WINDOW_TYPE_POPUP_MENU',
  '_NET_WM_WINDOW_TYPE_MENU',
  '_NET_WM_WINDOW_TYPE_TOOLTIP',
  '_NET_WM_WINDOW_TYPE_COMBO',
  '_NET_WM_WINDOW_TYPE_DND',
  '_NET_WM_WINDOW_TYPE_SPLASH',
  '_XSETTINGS_S0',
  '_XSETTINGS_SETTINGS',
] as const;

export type AtomName = (typeof atomNames)[number];

export interface Connection {
  client: Client;
  display: Display;
  root: number;
  xtest: XTest;
  resource: XResource;
  atoms: Record<AtomName, number>;
  screen: Screen;
  /** A request with a reply, as a promise. */
  ask<T>(request: (callback: Callback<T>) => void): Promise<T>;
  query<Name extends keyof Queries>(
    name: Name,
    ...values: Parameters<Queries[Name]>
  ): Promise<ReturnType<Queries[Name]>>;
  extension<Name extends keyof Extensions>(name: Name): Promise<Extensions[Name]>;
  /** Throws once the server is gone. */
  requireOpen(): void;
  flush(): void;
  close(): void;
}

/** Lets pass the server's answer to a request about a window or a client that has just gone. */
export const ifGone = (error: unknown): Promise<undefined> =>
  error instanceof Error && 'majorOpcode' in error ? Promise.resolve(undefined) : Promise.reject(error);

/** Numbers take 32 bits each. */
export function setProperty(x: Connection, xid: number, name: AtomName, type: AtomName, data: Buffer | number[]): void {
  x.client.ChangeProperty(0, xid, x.atoms[name], x.atoms[type], Array.isArray(data) ? 32 : 8, data);
}

export const numbersIn = ({ data }: Property): number[] =>
  Array.from({ length: data.length >> 2 }, (_, index) => data.readUInt32LE(4 * index));

/** A window that is never shown, to own a selection or to carry properties. */
export function newHiddenWindow({ client, root }: Connection): number {
  const xid = client.AllocID();
  client.CreateWindow(xid, root, -1, -1, 1, 1);
  return xid;
}

export async function connectToDisplay({ number, cookie, screen }: PrivateDisplay): Promise<Connection> {
  const stream = connectAbstract(`/tmp/.X11-unix/X${number}`);
  const waiting = new Set<(error: Error) => void>();
  const lost = blocked("The rig's X server went away.");
  stream.on('close', () => {
    for (const reject of waiting) reject(lost);
  });
  const requireOpen = (): void => {
    if (stream.destroyed) throw lost;
  };
  const ask = <T>(request: (callback: Callback<T>) => void): Promise<T> =>
    new Promise((resolve, reject) => {
      requireOpen();
      waiting.add(reject);
      request((error, reply) => {
        waiting.delete(reject);
        if (error) reject(error);
        else resolve(reply);
        return true;
      });
    });

  const auth = { name: cookieKind, data: cookie.toString('latin1') };
  const display = await ask<Display>((done) => {
    // Requests without a reply fail when a window has just gone. What is awaited next shows whether that mattered.
    x11.createClient({ display: `:${number}`, stream, auth, bufferRequests: true }, done).on('error', () => {});
  });
  const { client } = display;
  // The package shares one atom cache between all connections, though each server numbers atoms in its own way.
  client.atoms = {};
  // Each window that is yet to return a ping has a listener.
  client.setMaxListeners(0);
  timeEvents(client);
  const query: Connection['query'] = (name, ...values) => ask((done) => client[name](...values, done));
  const extension: Connection['extension'] = (name) => ask((done) => client.require(name, done));
  const [xtest, resource, ...numbers] = await Promise.all([
    extension('xtest'),
    extension('res'),
    ...atomNames.map((name) => query('InternAtom', false, name)),
  ]);
  return {
    client,
    display,
    root: display.screen[0]?.root ?? 0,
    screen,
    xtest,
    resource,
    atoms: Object.fromEntries(atomNames.map((name, index) => [name, numbers[index]])) as Connection['atoms'],
    ask,
    query,
    extension,
    requireOpen,
    flush: () => client.flush(() => {}),
    close: () => stream.destroy(),
  };
}
