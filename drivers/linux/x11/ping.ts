import type { XEvent } from 'x11';
import { type Connection, ifGone } from './connection.js';
import { sendProtocol, takesProtocol } from './protocols.js';

let lastToken = 0;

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
    if (!(await takesProtocol(x, xid, '_NET_WM_PING').catch(ifGone))) return false;
    sendProtocol(x, xid, '_NET_WM_PING', [token, xid]);
    return await answered;
  } finally {
    client.off('event', listener);
  }
}
