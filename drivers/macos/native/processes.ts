import { failed } from '../../../rig/base/fault.js';
import { endingOfStatus, type ProcessInfo, type Zombie } from '../../../rig/model/processes.js';
import type { Activity, Counters } from '../../../rig/process/system.js';
import { structs } from './abi.js';
import type { Bindings } from './bindings.js';
import { constants } from './constants.js';
import { readStruct, type Values } from './struct.js';

/** Reused by every call. More than a user may run, and at least the system's limit on arguments and environment. */
const pids = new Int32Array(65_536);
const startBytes = Buffer.allocUnsafe(1024 * 1024);

function infoOf<Struct extends 'proc_bsdinfo' | 'proc_taskinfo'>(c: Bindings, pid: number, struct: Struct) {
  const flavor = struct === 'proc_bsdinfo' ? constants.PROC_PIDTBSDINFO : constants.PROC_PIDTASKINFO;
  return readStruct(struct, (bytes) => c.proc_pidinfo(pid, flavor, 0, bytes, bytes.length) === bytes.length);
}

export function findProcess(c: Bindings, pid: number): ProcessInfo | undefined {
  const info = infoOf(c, pid, 'proc_bsdinfo');
  if (!info || info.pbi_status === constants.SZOMB) return undefined;
  const path = Buffer.alloc(constants.PROC_PIDPATHINFO_MAXSIZE);
  const length = c.proc_pidpath(pid, path, path.length);
  return {
    pid,
    parent: info.pbi_ppid,
    group: info.pbi_pgid,
    // In microseconds.
    started: info.pbi_start_tvsec * 1e6 + info.pbi_start_tvusec,
    // A file that has been rebuilt since has no path any more, but the one that it was started by is kept.
    executable: length > 0 ? path.toString('utf8', 0, length) : (startOf(c, pid)?.path ?? '[unknown]'),
  };
}

function listPids(c: Bindings): number[] {
  const user = process.getuid?.() ?? 0;
  const written = c.proc_listpids(constants.PROC_UID_ONLY, user, Buffer.from(pids.buffer), pids.byteLength);
  if (written <= 0) throw new Error('the system lists no process');
  return [...pids.subarray(0, written / 4)].filter((pid) => pid > 0);
}

export const listProcesses = (c: Bindings): ProcessInfo[] => listPids(c).flatMap((pid) => findProcess(c, pid) ?? []);

/** With this argument, the kernel looks among its zombies too. */
const orZombie = 1;

export function listZombies(c: Bindings): Zombie[] {
  return listPids(c).flatMap((pid) => {
    let name = '';
    const info = readStruct('proc_bsdinfo', (bytes) => {
      const isFilled = c.proc_pidinfo(pid, constants.PROC_PIDTBSDINFO, orZombie, bytes, bytes.length) === bytes.length;
      const [start] = structs.proc_bsdinfo.fields.pbi_comm;
      [name = ''] = bytes.toString('utf8', start, start + 16).split('\0');
      return isFilled;
    });
    if (info?.pbi_status !== constants.SZOMB) return [];
    const { cpuMs = 0, childCpuMs = 0 } = readActivity(c, pid) ?? {};
    const [started, ending] = [info.pbi_start_tvsec * 1e6 + info.pbi_start_tvusec, endingOfStatus(info.pbi_xstatus)];
    return [{ pid, parent: info.pbi_ppid, started, name, ending, cpuMs: cpuMs + childCpuMs }];
  });
}

/** Undefined where the system lacks the call, which is private. */
function responsibleFor(c: Bindings, pid: number): number | undefined {
  try {
    return c.responsibility_get_pid_responsible_for_pid(pid);
  } catch {
    return undefined;
  }
}

/** The processes that the system runs on behalf of this one, as launchd does WebKit's. Undefined if it will not say. */
export function processesRunFor(c: Bindings, responsible: number): ProcessInfo[] | undefined {
  if (responsibleFor(c, responsible) === undefined) return undefined;
  return listPids(c)
    .filter((pid) => pid !== responsible && responsibleFor(c, pid) === responsible)
    .flatMap((pid) => findProcess(c, pid) ?? []);
}

/** The services that draw Open and Save panels, each with the PID that it works for if the system says. */
export function panelServices(c: Bindings, among = listPids(c)): (ProcessInfo & { client?: number })[] {
  const clientOf = (pid: number): number | undefined => {
    const responsible = responsibleFor(c, pid) ?? 0;
    return responsible > 1 && responsible !== pid ? responsible : undefined;
  };
  return among
    .flatMap((pid) => findProcess(c, pid) ?? [])
    .filter(({ executable }) => executable.endsWith('/com.apple.appkit.xpc.openAndSavePanelService'))
    .map((service) => ({ ...service, client: clientOf(service.pid) }));
}

export const environmentOf = (c: Bindings, pid: number): string[] => startOf(c, pid)?.environment ?? [];

export const commandLineOf = (c: Bindings, pid: number): string => startOf(c, pid)?.args.join(' ') ?? '';

function startOf(c: Bindings, pid: number): { path: string; args: string[]; environment: string[] } | undefined {
  const name = Int32Array.of(constants.CTL_KERN, constants.KERN_PROCARGS2, pid);
  const [bytes, size] = [startBytes, Buffer.alloc(8)];
  size.writeBigUInt64LE(BigInt(bytes.length));
  if (c.sysctl(Buffer.from(name.buffer), name.length, bytes, size, null, 0) !== 0) return undefined;
  // After the number of arguments come the executable, padding, the arguments and then the environment.
  const [, path = '', rest = ''] =
    /^([^\0]*)\0+(.*)$/s.exec(bytes.toString('utf8', 4, Number(size.readBigUInt64LE()))) ?? [];
  const [entries, count] = [rest.split('\0'), bytes.readInt32LE()];
  return { path, args: entries.slice(0, count), environment: entries.slice(count).filter((one) => one.includes('=')) };
}

const usageOf = (c: Bindings, pid: number): Values<'rusage_info_v4'> | undefined =>
  readStruct('rusage_info_v4', (bytes) => c.proc_pid_rusage(pid, constants.RUSAGE_INFO_V4, bytes) === 0);

export function activityOf(c: Bindings, pid: number): Activity {
  const activity = readActivity(c, pid);
  if (!activity) throw failed('The system gives no CPU time for the app.');
  return activity;
}

function readActivity(c: Bindings, pid: number): Activity | undefined {
  const usage = usageOf(c, pid);
  // The times are in ticks, which are nanoseconds only on Intel.
  const tick = readStruct('mach_timebase_info', (bytes) => c.mach_timebase_info(bytes) === 0);
  if (!usage || !tick) return undefined;
  const milliseconds = (ticks: number): number => (ticks * tick.numer) / tick.denom / 1e6;
  return {
    cpuMs: milliseconds(usage.ri_user_time + usage.ri_system_time),
    childCpuMs: milliseconds(usage.ri_child_user_time + usage.ri_child_system_time),
    wakeups: { all: usage.ri_interrupt_wkups },
  };
}

export function countersOf(c: Bindings, pid: number): Counters {
  const usage = usageOf(c, pid);
  const task = infoOf(c, pid, 'proc_taskinfo');
  // Without a buffer this is a padded estimate. Only what is really written counts.
  const list = Buffer.alloc(2 * Math.max(0, c.proc_pidinfo(pid, constants.PROC_PIDLISTFDS, 0, null, 0)));
  const written = list.length > 0 ? c.proc_pidinfo(pid, constants.PROC_PIDLISTFDS, 0, list, list.length) : 0;
  if (!usage || !task || written <= 0 || written === list.length)
    throw failed('The system gives no counters for the app.');
  return {
    footprintBytes: usage.ri_phys_footprint,
    // The kernel charges what is shared to one owner.
    proportionalBytes: usage.ri_phys_footprint,
    threads: task.pti_threadnum,
    descriptors: written / structs.proc_fdinfo.size,
  };
}
