import { type Awaited, now } from '../base/deadline.js';
import { failed } from '../base/fault.js';
import { listed, quote } from '../base/words.js';
import { watchFor } from '../checks/mark-match.js';
import type { ElementRef } from '../model/elements.js';
import type { Effect, ElementEffect, MarkEffect, WindowEffect } from '../model/plan.js';
import type { ElementSelector } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import { accessibilityOf } from '../ports/driver.js';
import { describeWindow } from '../ui/describe.js';
import { anywhere, type Scope, type Wording } from '../ui/scene.js';
import type { StepContext } from './context.js';

/** Waits for an effect that was false before the input, and says when it was seen. */
type Witness = () => Promise<number>;

interface Arming extends StepContext {
  /** The input, as the subject of a sentence. */
  input: string;
  /** Filled in when the step's `opens` has been witnessed. */
  opened?: Scope;
}

const precondition = (purpose: string, obstacle: string): Wording => ({
  unmet: `${purpose}, but ${obstacle}`,
  unread: `${purpose}, but the state before it could not be read`,
});

/** Makes sure that every effect is still false, and returns what waits for them all to become true. */
export async function armEffects(effects: readonly Effect[], input: string, context: StepContext): Promise<Witness[]> {
  const opens = effects.find((effect): effect is WindowEffect => effect.kind === 'opens');
  const closesScope = effects.some((effect) => effect.kind === 'closes' && effect.window === context.scope.name);
  const scope = closesScope ? anywhere : context.scope;
  let arming: Arming | undefined;
  const witnesses: Witness[] = [];
  for (const effect of effects) {
    if (effect.kind === 'mark') {
      witnesses.push(armMark(effect, input, context));
      continue;
    }
    arming ??= { ...context, input, scope };
    if ('window' in effect)
      witnesses.push(await (effect.kind === 'opens' ? armOpens : armCloses)(effect.window, arming));
    else witnesses.push(await armElement(effect, opens !== undefined, arming));
  }
  return witnesses;
}

function armMark({ mark }: MarkEffect, input: string, { session, deadline }: StepContext): Witness {
  // Only a line that comes after this counts.
  session.marks.read();
  const wait = watchFor(session.marks, mark, session.variables);
  return () => wait(deadline, `${input} did not bring the mark ${quote(mark.name)}`);
}

async function armOpens(name: string, arming: Arming): Promise<Witness> {
  const { scene, deadline, input } = arming;
  const before = await scene.until(
    deadline,
    precondition(`${input} is to open ${quote(name)}`, 'that was open before, and did not close'),
    async () => {
      const windows = await scene.driver.windows.list();
      const open = await scene.windowsCalled(name, windows, 'remembered');
      return open.length === 0 && new Set(windows.map(({ id }) => id));
    },
  );
  return () => {
    const firstSeen = new Map<string, number>();
    let fresh: AppWindow[] = [];
    const awaited: Awaited = {
      unmet: `${input} did not open ${quote(name)}`,
      explain: () => scene.explainWindow(name, fresh),
    };
    return scene.until(deadline, awaited, async () => {
      fresh = (await scene.driver.windows.list()).filter(({ id }) => !before.has(id));
      // The clock stops here. Confirming `has` asks the app, which takes time of its own.
      for (const { id } of fresh) if (!firstSeen.has(id)) firstSeen.set(id, now());
      const found = await scene.windowsCalled(name, fresh, 'fresh');
      if (found.length > 1)
        throw failed(`${input} opened ${quote(name)} more than once: ${listed(found.map(describeWindow))}.`);
      const [window] = found;
      if (window) arming.opened = { name, window };
      return window && firstSeen.get(window.id);
    });
  };
}

async function armCloses(name: string, { scene, deadline, input }: Arming): Promise<Witness> {
  const window = await scene.window(
    name,
    deadline,
    precondition(`${input} is to close ${quote(name)}`, 'no window matched that'),
  );
  return () =>
    scene.until(deadline, { unmet: `${input} did not close ${quote(name)}` }, async () => {
      const windows = await scene.driver.windows.list();
      return windows.every(({ id }) => id !== window.id) && now();
    });
}

async function armElement({ kind, element }: ElementEffect, opensWindow: boolean, arming: Arming): Promise<Witness> {
  const { scene, deadline, input, scope } = arming;
  const label = scene.describe(element, scope);
  if (kind === 'changes') return armChanges(element, arming);
  if (kind === 'hides') {
    await scene.present(element, scope, deadline, precondition(`${input} is to hide ${label}`, 'nothing matched that'));
    return async () => (await scene.absent(element, scope, deadline, { unmet: `${input} did not hide ${label}` })).at;
  }
  const [selector, verb, state] =
    kind === 'shows' ? [element, 'show', 'showing'] : [{ ...element, focused: true }, 'focus', 'focused'];
  // Nothing can be showing in a window that is yet to open.
  if (!opensWindow) {
    await scene.absent(
      selector,
      scope,
      deadline,
      precondition(`${input} is to ${verb} ${label}`, `that was ${state} before, and did not stop being so`),
    );
  }
  return async () => {
    const after = arming.opened ?? scope;
    const unmet = `${input} did not ${verb} ${scene.describe(element, after)}`;
    return (await scene.present(selector, after, deadline, { unmet })).at;
  };
}

async function armChanges(element: ElementSelector, { scene, deadline, input, scope }: Arming): Promise<Witness> {
  const label = scene.describe(element, scope);
  const stateOf = async (ref: ElementRef): Promise<string | undefined> => {
    const facts = await accessibilityOf(scene.driver).read(ref, ['name', 'value', 'checked']);
    return facts && JSON.stringify([facts.name, facts.value, facts.checked]);
  };
  const { ref } = await scene.target(element, scope, deadline);
  const before = await scene.until(deadline, { unmet: `${label} could not be read` }, () => stateOf(ref));
  return () =>
    scene.until(deadline, { unmet: `${input} did not change the name, value or state of ${label}` }, async () => {
      let after = await stateOf(ref);
      if (after === undefined) {
        // An app may change an element by making a new one.
        const [successor, rival] = await scene.search(element, scope);
        after = successor && !rival ? await stateOf(successor.ref) : undefined;
      }
      return after !== undefined && after !== before && now();
    });
}
