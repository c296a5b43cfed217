import { now } from '../base/clock.js';
import type { NewEvent, SessionEvent } from './events.js';

type Subscriber = (event: SessionEvent) => void;

/** Hands each event of a session to its subscribers. It keeps none itself, so its memory does not grow. */
export class EventLog {
  private readonly subscribers = new Set<Subscriber>();

  add(data: NewEvent): void {
    const event = { ...data, at: data.at ?? now() };
    for (const subscriber of this.subscribers) subscriber(event);
  }

  /** A subscriber runs on the clock, so it may only take notes. Gives what ends the subscription. */
  subscribe(subscriber: Subscriber): () => void {
    this.subscribers.add(subscriber);
    return () => void this.subscribers.delete(subscriber);
  }
}
