import { inspect } from 'node:util';
import { RemoteScript, type Script, type ScriptedLaunch, type ScriptTrouble, type Trouble } from '../model/script.js';
import { appOver } from './app.js';
import { Caller } from './caller.js';
import type { App, ScriptFunction } from './methods.js';

/** `setup` and `steps` get the same object, so that one may keep it for the other. */
const launches = new WeakMap<ScriptedLaunch, { app: App; caller: Caller }>();

/** A person may be at a breakpoint. The session ends with its caller, or at its `maxTime`. */
const remotePatience = 24 * 3_600_000;

/** These are slips in the script, and say nothing about the app. */
const slips = ['TypeError', 'ReferenceError', 'SyntaxError'];

export function troubleOf(error: unknown): ScriptTrouble {
  const { name = '', message, stack = '', status, code } = Object(error) as Partial<Error & Trouble>;
  if (name === 'StepError' && status) return { status, code, reason: String(message), stack };
  const thrown = typeof message === 'string' ? `${name}: ${message.trimEnd()}` : inspect(error);
  return { status: slips.includes(name) ? 'blocked' : 'failed', reason: 'The script threw', thrown, stack };
}

/** A function runs in the rig's own process. */
export function scriptOf(run: ScriptFunction | RemoteScript, line: number): Script {
  if (run instanceof RemoteScript) return { line, start: run.start, patience: remotePatience, noted: new Map() };
  const lateCalls: string[] = [];
  return {
    line,
    noted: new Map(),
    lateCalls,
    start(tell, launch, cycle) {
      const caller = new Caller(tell, (stack) => lateCalls.push(stack));
      const own: { app: App; caller: Caller } = launches.get(launch) ?? {
        caller,
        app: appOver(launch.home, () => own.caller),
      };
      launches.set(launch, Object.assign(own, { caller }));
      (async () => run(own.app, { cycle }))().then(
        () => caller.end(),
        (error: unknown) => caller.end(troubleOf(error)),
      );
      return (answer) => caller.answer(answer);
    },
  };
}
