import type { XEvent } from 'x11';
import { procFile } from '../proc.js';
import { type Connection, ifGone } from './connection.js';
import { sendProtocol, takesProtocol } from './protocols.js';

let lastToken = 0;

/** Tk returns a ping although its windows do not ask for one. Another program may take any such message for a close. */
export const isTk = (pid: number): boolean => /\/lib(tk8\.6|tcl9tk9)[.\d]*\.so/.test(procFile(pid, 'maps') ?? '');

/** Waits until a window's main loop returns a `_NET_WM_PING`. False if the window takes none, or is destroyed first. */
export async function pingWindow(x: Connection, xid: number, takesPings = false): Promise<boolean> {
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
    const isListed = await takesProtocol(x, xid, '_NET_WM_PING').catch(ifGone);
    if (isListed === undefined || !(isListed || takesPings)) return false;
    sendProtocol(x, xid, '_NET_WM_PING', [token, xid]);
    return await answered;
  } finally {
    client.off('event', listener);
  }
}
