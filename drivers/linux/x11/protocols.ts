// The messages that a window manager sends to a window which has asked for them (ICCCM 4.2.8).
import { type Connection, numbersIn } from './connection.js';

type Protocol = '_NET_WM_PING' | 'WM_DELETE_WINDOW' | 'WM_TAKE_FOCUS';

export async function takesProtocol({ query, atoms }: Connection, xid: number, protocol: Protocol): Promise<boolean> {
  return numbersIn(await query('GetProperty', 0, xid, atoms.WM_PROTOCOLS, 0, 0, 64)).includes(atoms[protocol]);
}

export function sendProtocol(x: Connection, xid: number, protocol: Protocol, data: readonly number[]): void {
  x.client.SendClientMessage(xid, xid, x.atoms.WM_PROTOCOLS, 32, [x.atoms[protocol], ...data], 0);
  x.flush();
}
