// The format of environment.json.
import * as z from 'zod';
import { flag, number, runId, schemaVersion, text, texts } from './stored-values.js';

const named = z.record(text, text);

/** `toolchain` has compilers and linkers, as far as the file names them. */
const executableRecord = z.object({ path: text, sha256: text, bytes: number, toolchain: texts });

export const environmentFile = z.object({
  schemaVersion,
  runId,
  rig: z.object({ version: text, node: text }),
  os: z.object({ platform: text, name: text.optional(), kernel: text, architecture: text }),
  /** `tag` tells hosts apart, and is too short to give a name away. */
  hardware: z.object({ tag: text, cpu: text, cores: number, memoryBytes: number }),
  /** The one-minute load average. */
  load: z.object({ start: number, end: number.optional() }),
  /** How late a timer of 10 ms came, at the median. */
  timerLatenessMs: number.optional(),
  display: text.optional(),
  tools: named,
  app: z
    .object({
      name: text,
      /** What was started. */
      launcher: executableRecord,
      /** What owned the windows: the same file, unless the launcher is a wrapper. */
      executable: executableRecord.optional(),
      identity: named,
      debuggable: flag.optional(),
      /** Present when a re-signed copy ran in the app's place. */
      lostEntitlements: texts.optional(),
    })
    .optional(),
  plan: z.object({ file: text, sha256: text }),
  seededHome: z.object({ sha256: text }).nullable(),
  notIsolated: texts,
});

export type ExecutableRecord = z.infer<typeof executableRecord>;
export type EnvironmentFile = z.infer<typeof environmentFile>;
