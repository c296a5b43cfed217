import type { Call, Done } from '../model/script.js';
import { queries, type Reading } from '../steps/queries.js';
import { registry } from '../steps/registry.js';
import type { Caller } from './caller.js';
import type { App } from './methods.js';
import { StepError, stackOfCaller } from './step-error.js';

/** What is not known must not read as empty or as false, so asking for it throws. */
function stateOf({ state, untold, children }: Reading): object {
  if (children) Object.assign(state, { children: children.map(stateOf) });
  for (const [fact, why] of Object.entries(untold)) {
    const get = (): never => {
      throw new StepError({ status: 'blocked', reason: `"${fact}" cannot be read: ${why}.` }, stackOfCaller(get));
    };
    Object.defineProperty(state, fact, { get, enumerable: false });
  }
  return state;
}

/** `onDone` sees each answer first, and may throw to reject the call. */
export function appOver(home: string, caller: () => Caller, onDone?: (answer: Done, call: Call) => void): App {
  const methods = [...registry, ...queries].map(({ kind }) => {
    const method = (value?: unknown, options?: unknown): Promise<unknown> => {
      const call: Call = { type: 'call', kind, value, options, stack: stackOfCaller(method) };
      return caller().call(call, (answer) => {
        onDone?.(answer, call);
        return kind === 'read' || kind === 'tree' ? stateOf(answer.value as Reading) : answer.value;
      });
    };
    return [kind, method];
  });
  return { ...Object.fromEntries(methods), home };
}
