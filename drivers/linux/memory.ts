import type { MemorySampler } from '../../rig/ports/instruments.js';
import type { Host } from '../../rig/process/host.js';
import { tunables } from './malloc.js';

export const linuxSampler = (host: Host): MemorySampler => ({
  checkpoints: 100,
  environment: (planned) => ({
    ...planned,
    G_SLICE: 'always-malloc',
    GLIBC_TUNABLES: [planned.GLIBC_TUNABLES, ...tunables].filter(Boolean).join(':'),
  }),
  sample: async ({ target }) => ({
    heap: await host.starter.readHeap(target),
    ...(await host.system.counters(target.pid)),
  }),
});
