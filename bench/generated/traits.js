import { toolkits } from './toolkits.js';

/** A healthy app needs a tenth of these on an idle host. */
function stepBudget({ pick, chance }, { isHeavy, hasOnlyPixels }, mustBeOfFrames) {
  const isOfFrames = chance(0.7) || mustBeOfFrames || isHeavy || hasOnlyPixels;
  const statistic = pick(['p50', 'p50', 'max']);
  const limit = pick(statistic === 'p50' ? [400, 500, 600] : [1000, 1200]) * (isHeavy ? 1.5 : 1);
  return { measure: isOfFrames ? 'open.frame' : 'open', statistic, limit };
}

const launchBudget = ({ pick }, { isHeavy }) => ({
  measure: pick(['launch', 'launch.frame']),
  statistic: 'max',
  limit: isHeavy ? 12_000 : 4000,
});

/** What the app and its plan agree on. `needs` are the choices that a fault depends on. */
export function chooseTraits(random, toolkitName, needs = {}) {
  const { pick, chance, between } = random;
  const toolkit = toolkits[toolkitName];
  const chosen = {
    hasSteps: chance(0.75),
    opensBy: pick(['key', 'click']),
    closesBy: pick(['key', 'click']),
    key: pick(['F2', 'F4', 'F9', 'Ctrl+J', 'Ctrl+E']),
    effect: chance(0.4) && toolkit.windows.includes('normal') ? 'window' : 'element',
    awaits: pick(['content', 'container']),
    // A page loads after its window has opened.
    ready: toolkitName === 'chromium' ? 'element' : pick(['first window', 'title', 'element']),
    types: chance(0.3),
    checksAbsence: chance(0.3),
    hasStepBudget: chance(0.35),
    hasLaunchBudget: chance(0.3),
    keepsPanel: chance(0.5),
    ...needs,
  };
  const { hasSteps, effect, awaits, hasStepBudget, hasLaunchBudget, hasFrameBudget } = chosen;
  const budgets = [];
  if (hasSteps && (hasStepBudget || hasFrameBudget)) budgets.push(stepBudget(random, toolkit, hasFrameBudget));
  if (hasLaunchBudget) budgets.push(launchBudget(random, toolkit));
  return {
    ...chosen,
    // Pixels do not name a container.
    awaits: toolkit.hasOnlyPixels && effect === 'element' ? 'content' : awaits,
    warmup: hasSteps ? between(0, 1) : 0,
    cycles: hasSteps ? between(3, 6) : 0,
    launches: hasSteps ? 1 : between(2, toolkit.isHeavy ? 2 : 3),
    budgets,
  };
}
