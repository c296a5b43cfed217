import { statSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import { withoutVariables } from '../rig/ui/selector-text.js';

/** A bare word that happens to name a folder here is more likely a subcommand. */
function namesPathHere(argument: string): boolean {
  if (isAbsolute(argument) || argument.startsWith('-')) return false;
  try {
    return statSync(argument).isFile() || argument.includes('/');
  } catch {
    return false;
  }
}

/** What was typed for the app, as a plan in `directory` must say it. The app does not start in this folder. */
export const argumentsForPlan = (typed: readonly string[], directory?: string): string[] =>
  typed.map((argument) => {
    if (!namesPathHere(argument)) return withoutVariables(argument);
    const nearby = directory && relative(directory, argument);
    const isOutside = nearby === undefined || nearby.split('/')[0] === '..';
    return isOutside ? withoutVariables(resolve(argument)) : `\${plan.dir}/${withoutVariables(nearby)}`;
  });
