import type { Accessibility } from './accessibility.js';
import type { Clipboard } from './clipboard.js';
import type { Input } from './input.js';
import type { Listen } from './listener.js';
import type { WindowSystem } from './windows.js';

/** Something outside the app that bears on a failure. If it `blocks`, the failure was not the app's. */
export interface Circumstance {
  blocks: boolean;
  note: string;
}

/**
 * One launched app, by capability. These are primitives: they never wait for an effect, retry an input or judge.
 * A read that the app does not answer throws `Unanswered`, and the rig asks again until its deadline.
 */
export interface Driver {
  windows: WindowSystem;
  input: Input;
  accessibility: Accessibility;
  clipboard: Clipboard;
  /** Where a person can reach the app. */
  listen?: Listen;
  circumstance?(): Promise<Circumstance | undefined>;
  /** Why the app may have ignored the last input. */
  inputAdvice?(): string | undefined;
  /**
   * Where the desktop is not the rig's own: tries accessibility, or each kind of input that has been sent, without the
   * app's help. Says why that does not work on this host, and the remedy.
   */
  selfCheck?(sense: 'tree' | 'input'): Promise<string | undefined>;
}
