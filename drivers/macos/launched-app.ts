import type { Image } from '../../rig/model/image.js';
import type { ProcessIdentity } from '../../rig/model/processes.js';
import type { PostedAt } from '../../rig/ports/input.js';
import type { Journal } from '../../rig/process/journal.js';
import type { Ask } from './helper.js';
import type { MacSystem } from './system.js';
import type { WebEngine } from './web-engine.js';

export interface LaunchedApp {
  system: MacSystem;
  /** Its successor takes the place of one that restarts itself. */
  main: ProcessIdentity;
  /** A helper of its own, since any of these calls may wait for the app. */
  ask: Ask;
  journal: Journal;
  engine?: WebEngine;
  /** Why Tab may stop only at fields. */
  tabDoubt?: string;
  members(): Promise<ProcessIdentity[]>;
  /** The picture, or why there is none. */
  capture(windowNumber: number): Promise<Image | string>;
  openUrl(url: string): Promise<PostedAt>;
}
