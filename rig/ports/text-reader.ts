import type { Image } from '../model/image.js';
import type { TextLine } from '../model/reading.js';
import type { Prerequisite } from './desktop.js';

/** Recognises text in pixels. It works beside the rig's own thread, which goes on taking the time of frames. */
export interface TextReader {
  /** Whether it is installed. */
  prerequisite(): Prerequisite;
  /** Loads it, once. Gives the characters that it can read. */
  start(): Promise<ReadonlySet<string>>;
  /** `density` is in pixels a point. The lines' bounds are in pixels from the picture's top left. */
  read(picture: Image, density: number): Promise<TextLine[]>;
}
