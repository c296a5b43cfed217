import type { Client, XEvent } from 'x11';
import { now } from '../../../rig/base/clock.js';

/** A stamp is rounded down, and may come from a coarse clock. */
const stampError = 2;

/** The server stamps damage with the rig's own clock, in whole milliseconds. That shows when it was read late. */
function timeOf(stamp: number): number {
  const receivedAt = now();
  const age = (receivedAt - stamp + 2 ** 32) % 2 ** 32;
  return age > stampError && age < 10_000 ? receivedAt - age + stampError : receivedAt;
}

/** Gives each event its `at`: for damage, when it was drawn, and for any other, only its place in that order. */
export function timeEvents(client: Client): void {
  let last = 0;
  client.on('event', (event: XEvent) => {
    last = Math.max(last + 0.001, event.name === 'DamageNotify' ? timeOf(event.time) : 0);
    event.at = last;
  });
}
