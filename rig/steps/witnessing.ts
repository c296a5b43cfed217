// Posting an input gives no receipt, so it must cause something, or lead straight to an input that does.

import { blocked, type Fault } from '../base/fault.js';
import { effectRegistry } from '../effects/registry.js';
import type { Step } from '../model/steps.js';
import { isInput } from './define.js';
import { moduleOf } from './registry.js';

/** Where the step's own witness ends its measure, if it has one. */
export function ownEndOf(step: Step): string | undefined {
  const module = moduleOf(step);
  return isInput(module) ? module.ends?.(step.action.written, step.effects.length > 0) : undefined;
}

export const isUnwitnessed = (step: Step): boolean =>
  isInput(moduleOf(step)) && step.effects.length === 0 && ownEndOf(step) === undefined;

/** That a command ended, or a file was written, shows nothing of a key before it. */
export function followsOnFromInput(step: Step): boolean {
  const module = moduleOf(step);
  return isInput(module) && (step.effects.length > 0 || !module.isHeadless?.(step.action.written));
}

/** Whether a check can show that the input before it arrived, as a file that it has saved does. */
export function witnessesEarlierInput(step: Step): boolean {
  const module = moduleOf(step);
  return !isInput(module) && module.asWitness?.suits(step.action.written) === true;
}

export const unwitnessedMessage = ({ action }: Step): string =>
  `Nothing shows that this "${action.kind}" arrived. Give it an effect: ${effectRegistry.map(({ kind }) => kind).join(', ')}.`;

export const unwitnessed = (step: Step): Fault => blocked(unwitnessedMessage(step), 'unwitnessed');
