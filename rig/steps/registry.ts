import { InvalidInput } from '../base/fault.js';
import { unknownName } from '../base/words.js';
import { effectModuleOf } from '../effects/registry.js';
import type { Step } from '../model/steps.js';
import type { Reads } from '../schema/written.js';
import { audit } from './audit.js';
import { check, uncheck } from './check.js';
import { choose } from './choose.js';
import { click, doubleClick, hover, mouseDown, mouseUp, rightClick } from './click.js';
import { clipboard } from './clipboard.js';
import { closeWindow } from './close-window.js';
import { isInput, type StepModule } from './define.js';
import { drag } from './drag.js';
import { expect } from './expect.js';
import { idle } from './idle.js';
import { invoke } from './invoke.js';
import { menu } from './menu.js';
import { keyDown, keyUp, press } from './press.js';
import { queries } from './queries.js';
import { relaunch } from './relaunch.js';
import { resize } from './resize.js';
import { run } from './run.js';
import { screenshot } from './screenshot.js';
import { scroll } from './scroll.js';
import { selectText } from './select-text.js';
import { set } from './set.js';
import { statusItem } from './status-item.js';
import { type } from './type.js';
import { url } from './url.js';
import { window } from './window.js';
import { write } from './write.js';

const modules = [
  press,
  type,
  click,
  doubleClick,
  rightClick,
  hover,
  drag,
  keyDown,
  keyUp,
  mouseDown,
  mouseUp,
  check,
  uncheck,
  choose,
  set,
  selectText,
  invoke,
  menu,
  statusItem,
  url,
  resize,
  window,
  closeWindow,
  relaunch,
  scroll,
  run,
  idle,
  write,
  clipboard,
  expect,
  screenshot,
  audit,
] as const;

export const registry: readonly StepModule[] = modules;

const byKind = new Map<string, StepModule>([...registry, ...queries].map((module) => [module.kind, module]));

export function moduleOf({ action: { kind } }: Pick<Step, 'action'>): StepModule {
  const module = byKind.get(kind);
  if (!module)
    throw new InvalidInput(
      unknownName(
        'step',
        kind,
        registry.map((one) => one.kind),
      ),
    );
  return module;
}

export const needsApp = (step: Step): boolean =>
  step.in !== undefined ||
  step.settle === true ||
  !moduleOf(step).isHeadless?.(step.action.written) ||
  step.effects.some((effect) => !effectModuleOf(effect).isMessage);

export function startsApp(step: Step): boolean {
  const module = moduleOf(step);
  return !isInput(module) && module.startsApp === true;
}

export const restartsApp = ({ effects }: Step): boolean => effects.some((effect) => effectModuleOf(effect).restartsApp);

export type RegisteredStep = (typeof modules)[number];

type Keys = RegisteredStep['keys'];
type KeyOf<Union> = Union extends unknown ? keyof Union : never;
type WrittenAs<Key extends string> =
  Extract<Keys, Record<Key, unknown>>[Key] extends Reads<infer Written, unknown> ? Written : never;

/** Every action and its options, as a program writes them. */
export type WrittenActions = { [Key in KeyOf<Keys>]?: WrittenAs<Key> };
