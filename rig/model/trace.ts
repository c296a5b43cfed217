// The format of a trace: the last steps of a session, and the accessibility tree at their end.
import * as z from 'zod';
import { callLog } from './scenarios-file.js';
import { schemaVersion } from './stored-values.js';

const [text, number] = [z.string(), z.number()];

/** Why there is no picture, or no tree. */
const absent = z.object({ why: text });

/** In points from the top left of a picture. Without a size, it is where the pointer went. */
const target = z.object({ x: number, y: number, width: number, height: number });

const picture = z.object({
  /** Relative to the result folder. */
  picture: text,
  /** In points. The file of a large window has fewer pixels. */
  width: number,
  height: number,
  /** Since the start of the step. */
  atMs: number,
  targets: z.array(target),
});

const tracedStep = z.object({
  /** The step as a plan would write it, without what it typed. */
  action: text,
  file: text.optional(),
  line: number.optional(),
  /** Absent in `setup`. */
  cycle: number.optional(),
  completed: z.boolean(),
  /** Since the start of the session. */
  startMs: number,
  durationMs: number,
  callLog,
  /** Only a step that sent an input has `before`. A scenario without an app has neither. */
  before: z.union([picture, absent]).optional(),
  after: z.union([picture, absent]).optional(),
});

const element = z.object({
  depth: number,
  /** Matches this element alone in its window. */
  selector: text,
  /** What the selector does not say of it, such as its value and its states. */
  details: text,
});

const tracedWindow = z.object({
  title: text,
  elements: z.array(element),
  /** Why some or all of its elements are missing. */
  why: text.optional(),
});

export const traceFile = z.object({
  schemaVersion,
  /** How many steps came before those that are kept. */
  earlierSteps: number,
  steps: z.array(tracedStep),
  tree: z.union([z.object({ windows: z.array(tracedWindow) }), absent]).optional(),
});

export type Absent = z.infer<typeof absent>;
export type TracedPicture = z.infer<typeof picture>;
export type TracedStep = z.infer<typeof tracedStep>;
export type TracedWindow = z.infer<typeof tracedWindow>;
export type TraceFile = z.infer<typeof traceFile>;
