import { Socket } from 'node:net';
import koffi from 'koffi';
import { failed } from '../../rig/base/fault.js';
import { type Ending, endingOfStatus } from '../../rig/model/processes.js';
import type { EndingWatch } from '../../rig/process/system.js';

// `null` is the running program, so this is whichever C library Node itself uses.
const libc = koffi.load(null);
const prctl = libc.func('int prctl(int, unsigned long, unsigned long, unsigned long, unsigned long)');
const waitpid = libc.func('int waitpid(int, _Out_ int *, int)');
const getrlimit = libc.func('int getrlimit(int, void *)');
const setrlimit = libc.func('int setrlimit(int, const void *)');
const socket = libc.func('int socket(int, int, int)');
const connect = libc.func('int connect(int, const void *, unsigned int)');
const cpuClock = libc.func('int clock_getcpuclockid(int, _Out_ int *)');
const readClock = libc.func('int clock_gettime(int, void *)');
const syscall = libc.func('long syscall(long, long, long)');
const ioctl = libc.func('int ioctl(int, unsigned long, void *)');
const close = libc.func('int close(int)');

const PR_SET_CHILD_SUBREAPER = 36;
const RLIMIT_LOCKS = 10;
const WNOHANG = 1;
const SYS_pidfd_open = 434;
const PIDFD_GET_INFO = 0xc040ff0b;
const PIDFD_INFO_EXIT = 8;
const pidfdInfo = { size: 64, exitCode: 60 };
const AF_UNIX = 1;
const SOCK_STREAM = 1;
const SOCK_CLOEXEC = 0o2000000;

export function becomeSubreaper(): void {
  if (prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) !== 0) throw new Error(`prctl failed with errno ${koffi.errno()}`);
}

/** The random end of a UUID, as a number. */
export const tagOf = (marker: string): bigint => BigInt(`0x${marker.slice(-12)}`);

/**
 * The tag is the soft limit on file locks: every child inherits it, anyone can read it, and Linux has not enforced it
 * since 2.4. Under a hard limit there is no tag, and an orphan that hides is stopped only as the run ends.
 */
export function tagChildren(marker: string): () => void {
  const limits = new BigUint64Array(2);
  if (getrlimit(RLIMIT_LOCKS, limits) !== 0) return () => {};
  setrlimit(RLIMIT_LOCKS, limits.with(0, tagOf(marker)));
  return () => setrlimit(RLIMIT_LOCKS, limits);
}

/** Collects a child that has ended. */
export function reap(pid: number): Ending | undefined {
  const result: [number] = [0];
  return waitpid(pid, result, WNOHANG) === pid ? endingOfStatus(result[0]) : undefined;
}

/** From Linux 6.15, whoever holds a pidfd learns how the process ended, even if its parent discards that. */
export function watchEnding(pid: number): EndingWatch | undefined {
  const fd = Number(syscall(SYS_pidfd_open, pid, 0));
  if (fd < 0) return undefined;
  return {
    async read() {
      const info = Buffer.alloc(pidfdInfo.size);
      info.writeUInt32LE(PIDFD_INFO_EXIT);
      const isTold = ioctl(fd, PIDFD_GET_INFO, info) === 0 && info.readUInt32LE() & PIDFD_INFO_EXIT;
      return isTold ? endingOfStatus(info.readInt32LE(pidfdInfo.exitCode)) : undefined;
    },
    close: () => close(fd),
  };
}

/** Node 20 pads an abstract socket's name with zeros, and so cannot reach one that another program made. */
export function connectAbstract(name: string): Socket {
  const address = Buffer.concat([Buffer.from(Uint16Array.of(AF_UNIX).buffer), Buffer.from(`\0${name}`)]);
  const fd: number = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (fd >= 0 && connect(fd, address, address.length) === 0) return new Socket({ fd });
  const errno = koffi.errno();
  close(fd);
  throw new Error(`connecting to ${name} failed with errno ${errno}`);
}

/** In milliseconds, threads that have ended included. /proc gives that only in steps of ten. */
export function cpuTimeOf(pid: number): number {
  const [clock, time] = [[0], new BigInt64Array(2)];
  if (cpuClock(pid, clock) !== 0 || readClock(clock[0], time) !== 0)
    throw failed('The system gives no CPU time for the app.');
  return Number(time[0]) * 1000 + Number(time[1]) / 1e6;
}
