import type { XEvent } from 'x11';
import type { Connection } from './connection.js';
import { isProtocolError } from './connection.js';

let lastToken = 0;

async function takesPings({ ask, client, atoms }: Connection, xid: number): Promise<boolean> {
  const { data } = await ask<{ data: Buffer }>((done) =>
    client.GetProperty(0, xid, atoms.WM_PROTOCOLS, 0, 0, 64, done),
  );
  return Array.from({ length: data.length >> 2 }, (_, index) => data.readUInt32LE(4 * index)).includes(
    atoms._NET_WM_PING,
  );
}

/** Waits until a window's main loop returns a `_NET_WM_PING`. False if the window takes none, or is destroyed first. */
export async function pingWindow(x: Connection, xid: number): Promise<boolean> {
  const { client, atoms } = x;
  const token = ++lastToken;
  let listener = (_: XEvent): void => {};
  const answered = new Promise<boolean>((resolve) => {
    listener = (event) => {
      if (event.name === 'DestroyNotify' && event.wid === xid) resolve(false);
      if (event.name === 'ClientMessage' && event.data[0] === atoms._NET_WM_PING && event.data[1] === token)
        resolve(true);
    };
  });
  client.on('event', listener);
  try {
    if (!(await takesPings(x, xid))) return false;
    client.SendClientMessage(xid, xid, atoms.WM_PROTOCOLS, 32, [atoms._NET_WM_PING, token, xid], 0);
    x.flush();
    return await answered;
  } catch (error) {
    if (isProtocolError(error)) return false;
    throw error;
  } finally {
    client.off('event', listener);
  }
}
