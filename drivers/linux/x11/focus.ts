import { now } from '../../../rig/base/clock.js';
import type { Connection } from './connection.js';
import { pingWindow } from './ping.js';
import { sendProtocol, takesProtocol } from './protocols.js';

/** How a window comes by the focus (ICCCM 4.1.7): it is given it, or takes it when offered, or never has it. */
type Manner = 'given' | 'offered' | 'never';

const revertToNone = 0;
const hasInputHint = 1;
/** A window that answers no ping, and has not taken the focus by then, does not want it. */
const offerTime = 2000;

/** Hands the keyboard focus to top-level windows, in the way that each asks for. */
export class Focus {
  private readonly manners = new Map<number, Manner>();
  private readonly haveTaken = new Set<number>();
  private readonly passive = new Set<number>();
  private offer?: { xid: number; endsAt: number };

  constructor(private readonly x: Connection) {}

  /** Call this before a window is first shown, and when its hints change. */
  async readHints(xid: number): Promise<void> {
    const { atoms, query } = this.x;
    const firstNumber = async (atom: number): Promise<number | undefined> => {
      const { data } = await query('GetProperty', 0, xid, atom, 0, 0, 1);
      return data.length >= 4 ? data.readUInt32LE(0) : undefined;
    };
    const [{ data }, takesOffers, type, userTime] = await Promise.all([
      query('GetProperty', 0, xid, atoms.WM_HINTS, 0, 0, 2),
      takesProtocol(this.x, xid, 'WM_TAKE_FOCUS'),
      firstNumber(atoms._NET_WM_WINDOW_TYPE),
      firstNumber(atoms._NET_WM_USER_TIME),
    ]);
    if (type === atoms._NET_WM_WINDOW_TYPE_NOTIFICATION || userTime === 0) this.passive.add(xid);
    else this.passive.delete(xid);
    const refuses = data.length >= 8 && (data.readUInt32LE(0) & hasInputHint) !== 0 && data.readUInt32LE(4) === 0;
    this.manners.set(xid, refuses ? (takesOffers ? 'offered' : 'never') : 'given');
  }

  /** A toast of GTK asks for offers as Swing's windows do, but takes none. So only one that has taken one counts. */
  takesKeys(xid: number): boolean {
    return this.manners.get(xid) === 'given' || this.haveTaken.has(xid);
  }

  takesOffers(xid: number): boolean {
    return this.haveTaken.has(xid);
  }

  /** A notification, and a window with a user time of 0, must not take the focus by being shown (EWMH). */
  isPassive(xid: number): boolean {
    return this.passive.has(xid);
  }

  /** The window that has been offered the focus, and may still take it. */
  get offeredTo(): number | undefined {
    return this.offer && now() < this.offer.endsAt ? this.offer.xid : undefined;
  }

  give(xid: number): void {
    const manner = this.manners.get(xid);
    if (manner === 'never') return;
    this.offer = undefined;
    if (manner === 'offered') this.makeOffer(xid);
    else this.x.client.SetInputFocus(xid, revertToNone);
    this.x.flush();
  }

  noteTaken(xid: number): void {
    if (this.manners.get(xid) === 'offered') this.haveTaken.add(xid);
    this.withdrawFrom(xid);
  }

  withdrawFrom(xid: number): void {
    if (this.offer?.xid === xid) this.offer = undefined;
  }

  forget(xid: number): void {
    this.manners.delete(xid);
    this.haveTaken.delete(xid);
    this.passive.delete(xid);
  }

  private makeOffer(xid: number): void {
    const offer = { xid, endsAt: now() + offerTime };
    this.offer = offer;
    sendProtocol(this.x, xid, 'WM_TAKE_FOCUS', [0]);
    // A window that returns a later message has dealt with this one.
    pingWindow(this.x, xid).then(
      (isReturned) => Object.assign(offer, isReturned && { endsAt: 0 }),
      () => {},
    );
  }
}
