import { type Ending, endingOfStatus } from '../../../rig/model/processes.js';
import { structs } from './abi.js';
import type { Bindings } from './bindings.js';
import { constants as k } from './constants.js';
import { packStruct, readStruct } from './struct.js';

/** The kernel tells how a process has ended to anyone who may signal it, and has asked while it ran. */
export function endingRequests(c: Bindings) {
  let queue: number | undefined;
  const watched = new Map<number, Ending | 'running'>();

  function collect(from: number): void {
    const noWait = Buffer.alloc(structs.timespec.size);
    for (;;) {
      const event = readStruct('kevent', (bytes) => c.kevent(from, null, 0, bytes, 1, noWait) === 1);
      if (!event) return;
      // Without that flag, the data is zero and means nothing.
      watched.set(event.ident, event.fflags & k.NOTE_EXITSTATUS ? endingOfStatus(event.data) : {});
    }
  }

  return {
    /** If the kernel refuses, the process is simply not watched. */
    watchEnding(pid: number): void {
      if (queue === undefined) queue = c.kqueue();
      else collect(queue);
      const fflags = k.NOTE_EXIT + k.NOTE_EXITSTATUS;
      const change = packStruct('kevent', { ident: pid, filter: k.EVFILT_PROC, flags: k.EV_ADD, fflags });
      if (c.kevent(queue, change, 1, null, 0, null) === 0) watched.set(pid, 'running');
      else watched.delete(pid);
    },
    /** Undefined for one that is not watched. */
    endingOf(pid: number): Ending | 'running' | undefined {
      if (queue !== undefined) collect(queue);
      return watched.get(pid);
    },
  };
}
