import type { MemorySampler } from '../../rig/ports/instruments.js';
import { tunables } from './malloc.js';

export const linuxSampler = (tracer: MemorySampler['tracer']): MemorySampler => ({
  checkpoints: 100,
  environment: (planned) => ({
    ...planned,
    G_SLICE: 'always-malloc',
    GLIBC_TUNABLES: [planned.GLIBC_TUNABLES, ...tunables].filter(Boolean).join(':'),
  }),
  readHeap: ({ host, target }) => host.starter.readHeap(target),
  tracer,
});
