import { asFault, type Fault, Unanswered } from '../../../rig/base/fault.js';
import { Unreadable } from '../../../rig/ports/accessibility.js';
import { Covered } from '../../../rig/ports/input.js';
import { bind } from './bindings.js';
import { Foundation } from './foundation.js';
import { desktopRequests, processRequests, type Requests } from './requests.js';

export interface NativeRequest {
  name: keyof Requests;
  values: unknown[];
}

export type NativeReply =
  | { result: unknown }
  | { problem: Fault['status'] | 'unanswered' | 'unreadable'; message: string; isCovered?: boolean };

/** The body of a native helper: a process that makes the C calls, so that a crash or a hang stays in it. */
export function serveNative(locate: (library: string) => string): void {
  const cf = new Foundation(bind(locate));
  const desktop = desktopRequests(cf);
  const requests: Requests = { ...processRequests(cf), ...desktop };

  const answer = ({ name, values }: NativeRequest): NativeReply => {
    try {
      if (name in desktop) cf.beginRequest();
      return { result: Reflect.apply(requests[name], undefined, values) };
    } catch (error) {
      if (error instanceof Unreadable) return { problem: 'unreadable', message: error.message };
      if (error instanceof Unanswered) return { problem: 'unanswered', message: error.message };
      const { status, message } = asFault(error);
      return { problem: status, message, isCovered: error instanceof Covered };
    } finally {
      cf.endRequest();
    }
  };
  // Its life is its channel's: it must still answer while the rig cleans up after one of these.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  process.on('message', (request: NativeRequest) => process.send?.(answer(request), undefined, undefined, () => {}));
  process.on('disconnect', () => {
    requests.releaseOwn();
    requests.keepOnly([]);
    cf.endRequest();
  });
}
