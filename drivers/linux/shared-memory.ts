import koffi from 'koffi';

const libc = koffi.load(null);
const shmget = libc.func('int shmget(int, size_t, int)');
const shmat = libc.func('void *shmat(int, void *, int)');
const shmdt = libc.func('int shmdt(void *)');
const shmctl = libc.func('int shmctl(int, int, void *)');

const [IPC_PRIVATE, IPC_RMID, ownerOnly] = [0, 0, 0o600];
const failure = 2n ** 64n - 1n;

export interface SharedMemory {
  id: number;
  bytes: ArrayBuffer;
  /** `bytes` must not be touched after this. */
  release(): void;
}

/** A System V segment that another process of this user can attach. It goes with the last of them, however they end. */
export function sharedMemory(size: number): SharedMemory {
  const id: number = shmget(IPC_PRIVATE, size, ownerOnly);
  if (id < 0) throw new Error(`shmget failed with errno ${koffi.errno()}`);
  const address: bigint = shmat(id, null, 0);
  const errno = koffi.errno();
  // Linux still lets a segment be attached once it is marked for removal.
  shmctl(id, IPC_RMID, null);
  if (BigInt.asUintN(64, address) === failure) throw new Error(`shmat failed with errno ${errno}`);
  return { id, bytes: koffi.view(address, size), release: () => void shmdt(address) };
}
