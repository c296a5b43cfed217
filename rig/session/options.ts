import type { Allowance, Budget } from '../model/plan.js';
import type { Variables } from '../model/text.js';
import type { Launcher, LaunchRequest } from '../ports/desktop.js';
import type { TextReader } from '../ports/text-reader.js';
import type { Host } from '../process/host.js';
import type { ResultFolder } from '../results/folder.js';
import type { Secrets } from '../results/secrets.js';
import type { FinalLooks } from '../ui/final-look.js';

/** What the sessions of one build share. */
export interface SessionContext {
  host: Host;
  /** Without it, a session only runs commands. */
  launcher?: Launcher;
  reader: TextReader;
  /** Those that hold for every session. */
  variables: Variables;
  /** Tells this build's files from another's in the same folder. */
  label?: string;
  finalLooks: FinalLooks;
  secrets: Secrets;
  folder: ResultFolder;
  signal: AbortSignal;
}

export interface SessionOptions
  extends Pick<LaunchRequest, 'appearance' | 'keyboardNavigation' | 'capturesCovered' | 'usesClipboard'> {
  /** Starts the names of its files. */
  name: string;
  /** Follows that in the names of its private files. */
  purpose: string;
  /** The findings that are accepted. */
  allow?: readonly Allowance[];
  /** Each list advances with the cycle. */
  vars?: Record<string, string[]>;
  /** Whether the app is asked for marks, which cost it time. */
  hasMarks?: boolean;
  /** With `awaited`, each effect is waited for until it is drawn. With `kept`, frames only time what is found in pixels. */
  frames?: 'awaited' | 'kept';
  /** What has a budget is waited for more thoroughly. */
  budgets?: readonly Pick<Budget, 'measure' | 'limit'>[];
  /** Whether measures are taken. Their inputs then first wait for a point between two frames. */
  isTimed?: boolean;
  /** A home that outlasts the session, in place of a fresh one. */
  keptHome?: { path: string; isUsed: boolean };
  mayRelaunch?: boolean;
  /** The app's environment, given the plan's. */
  environment?(planned: Record<string, string>): Record<string, string>;
}
