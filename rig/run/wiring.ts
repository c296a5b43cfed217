import type { Consent, Desktop } from '../ports/desktop.js';
import type { Instruments } from '../ports/instruments.js';
import type { AppPackage } from '../ports/package.js';
import type { TextReader } from '../ports/text-reader.js';
import type { Host } from '../process/host.js';
import type { System } from '../process/system.js';

/** The parts that differ between platforms, put together by whoever starts a run. */
export interface Wiring {
  system: System;
  /** A script that calls `serveAsWatchdog` with the same kind of system. */
  watchdog: string;
  /** A script that prints the windows of a PID as xa11y reads them, on a desktop that xa11y knows. */
  xa11yTree?: string;
  desktop(host: Host, consent: Consent): Desktop;
  instruments: Instruments;
  reader: TextReader;
  /** How the control app is built. `advice` says what that takes. */
  control: { source: string; make: string; product: string; advice: string };
  openPackage(path: string, host: Host): Promise<AppPackage>;
}
