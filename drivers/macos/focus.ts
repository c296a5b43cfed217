import { now } from '../../rig/base/clock.js';
import { blocked } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';
import type { ProcessIdentity } from '../../rig/model/processes.js';
import type { AppWindow } from '../../rig/model/windows.js';
import type { Circumstance } from '../../rig/ports/driver.js';
import type { LaunchedApp } from './launched-app.js';
import { activationRoutes } from './native/activation-routes.js';
import { secureInputRemedy } from './self-check.js';
import type { MacWindow, Windows } from './windows.js';

/** How long a request for the focus gets before another route is tried. */
const requestInterval = 700;

/** The programs that show the system's own alerts. */
const alertOwners = ['UserNotificationCenter', 'Problem Reporter', 'CoreServicesUIAgent', 'universalAccessAuthWarn'];
const alertAdvice =
  'That is an alert of macOS, and the rig never answers one. If it asks to bypass the private window picker, choose Allow; if it says that an app quit unexpectedly, close it. Then run again.';

export interface Keyboard {
  /** Whether keys that are posted now reach the app as typed ones would. */
  held: boolean;
  owner: ProcessIdentity;
  window?: MacWindow;
  windows: MacWindow[];
}

/** Who has the keyboard. The app is given it once; if another app then takes it, the rig stops rather than fight. */
export class Focus {
  /** The windows that have been on screen ever since the app had the keyboard. An app with none may yield it. */
  private readonly witnesses = new Set<string>();
  private attempts = 0;
  private requestedAt = -Infinity;

  constructor(
    private readonly app: LaunchedApp,
    private readonly windows: Windows,
  ) {}

  /** Call this with each list of windows. */
  notice(windows: readonly AppWindow[]): void {
    for (const id of this.witnesses) if (!windows.some((window) => window.id === id)) this.witnesses.delete(id);
  }

  async read(wanted?: AppWindow): Promise<Keyboard> {
    const front = (await this.windows.list()).findLast(({ transient }) => !transient);
    const owner = (wanted ?? front)?.owner ?? this.app.main;
    const focus = await this.app.ask('focus', owner.pid);
    const windows = (await this.windows.list()).filter(({ transient }) => !transient);
    this.notice(windows);
    let window: MacWindow | undefined;
    for (const candidate of focus.window ? windows.toReversed() : []) {
      if (!window && (await this.windows.surfaceOf(candidate, windows))?.ref === focus.window) window = candidate;
    }
    // A non-activating panel has the keyboard while another app stays in front.
    const held = focus.frontmost || (window?.floats === true && focus.elementFocused);
    if (held)
      for (const { id } of focus.frontmost ? windows : windows.filter((one) => one === window)) this.witnesses.add(id);
    return { held, owner, window, windows };
  }

  /** Like `read`, but throws if the app has lost the keyboard to another. */
  async confirm(wanted?: AppWindow): Promise<Keyboard> {
    const keyboard = await this.read(wanted);
    const keepsIt = async (): Promise<boolean> => {
      const others = new Map(
        keyboard.windows.filter(({ owner }) => owner.pid !== keyboard.owner.pid).map((one) => [one.owner.pid, one]),
      );
      return (await Promise.all([...others.values()].map((other) => this.read(other)))).some(({ held }) => held);
    };
    if (keyboard.held || this.witnesses.size === 0 || (await keepsIt())) return keyboard;
    const other = await this.otherApp();
    throw blocked(
      `Another app took the keyboard focus, so the pass was stopped. ${other?.note ?? ''}${other?.blocks ? '' : ' Leave the desktop alone during a run.'}`,
    );
  }

  /** Why the app has been asked in vain to take the keyboard. It is macOS that brings an app to the front. */
  async obstacle(): Promise<Circumstance | undefined> {
    const { held } = await this.confirm();
    if (held || this.attempts === 0) return undefined;
    const other = await this.otherApp();
    if (other?.blocks) return other;
    const { secureInput } = await this.app.ask('keyboardState');
    const cause = secureInput
      ? `Secure input is on, and macOS then gives the keys to no other app. ${secureInputRemedy}`
      : 'macOS did not bring the app to the front, so it could get no keys. Leave the desktop alone during a run, and run "apprig selftest --only posted-keys".';
    return { blocks: true, note: [other?.note, cause].filter(Boolean).join(' ') };
  }

  async take(wanted?: AppWindow): Promise<boolean> {
    const { held, owner, window, windows } = await this.confirm(wanted);
    // An app without a window has nothing to focus.
    if (windows.length === 0 || (held && (!wanted || wanted.transient || wanted.id === window?.id))) {
      this.requestedAt = -Infinity;
      this.attempts = 0;
      return true;
    }
    if (now() - this.requestedAt < requestInterval) return false;
    const target = windows.find(({ id }) => id === wanted?.id) ?? windows.at(-1);
    const surface = target && (await this.windows.surfaceOf(target, windows));
    this.requestedAt = now();
    // Activating an app for its panel would change what is being tested, so raising the panel is tried first.
    const attempt = this.attempts++ - (target?.floats ? 1 : 0);
    if (!held && attempt >= 0) await this.activate(owner.pid, attempt);
    if (surface) await this.app.ask('raise', surface.ref);
    return false;
  }

  /** A process that has activated an app may lose the keys that it posts. Only a route that waits for the app stays in that one. */
  private activate(pid: number, attempt: number): Promise<void> {
    const route = activationRoutes[attempt % activationRoutes.length] ?? 'AXFrontmost';
    return (route === 'AXFrontmost' ? this.app.ask : this.app.system.ask)('activate', pid, route);
  }

  private async otherApp(): Promise<Circumstance | undefined> {
    const name = await this.app.ask('otherAppInFront', this.windows.pids());
    if (!name) return undefined;
    const blocks = alertOwners.includes(name);
    return { blocks, note: `${quote(name)} is in front.${blocks ? ` ${alertAdvice}` : ''}` };
  }
}
