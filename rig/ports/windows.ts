import type { Image } from '../model/image.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { AppWindow, ShowState } from '../model/windows.js';

/** The app's windows, as the window system knows them. */
export interface WindowSystem {
  /** Those that are on screen, back to front. */
  list(): Promise<AppWindow[]>;
  /** Each is as it was last seen on screen. */
  minimized(): Promise<AppWindow[]>;
  stateOf(window: AppWindow): Promise<ShowState>;
  /** Resolves after this long, or sooner if the windows may have changed. */
  pause(milliseconds: number): Promise<void>;
  focused(): Promise<string | undefined>;
  /** Asks for the keyboard focus, and says whether this window (or any of the app's) has it now. */
  takeFocus(window?: AppWindow): Promise<boolean>;
  /** One window, with all of the display's pixels. */
  capture(window: AppWindow): Promise<Image>;
  /** Whether a capture holds a title bar that the system drew. */
  drawsTitleBars: boolean;
  /** Whether an app usually goes on running when its last window has closed. */
  appsOutliveWindows?: boolean;
  /** Resolves true once the main loop of a process has answered, and false if it offers no way to ask. */
  ping(process: ProcessIdentity): Promise<boolean>;
}
