// Usage: node tour.js PLAN. Goes through an app's start, its menus and its About, and prints what agrees, as JSON.
import { execa } from 'execa';
import { inScratchFolder } from '../../dist/commands/jobs.js';
import { wireThisPlatform } from '../../dist/commands/wiring.js';
import { mainOf, tryStep, viewsAtRest } from '../../dist/rig/explore/explore.js';
import { visit } from '../../dist/rig/explore/visit.js';
import { roleOf } from '../../dist/rig/model/elements.js';
import { loadPlan } from '../../dist/rig/plan/load.js';
import { requirePassed } from '../../dist/rig/session/listener.js';
import { textToMatch } from '../../dist/rig/ui/selector-text.js';
import { inProject } from '../measure.js';
import { checkPoints, compareTrees } from './agreement.js';

const plan = await loadPlan(process.argv[2]);
const states = [];

async function examine(session, name, views) {
  const { launch, scene } = session.launched;
  const options = { env: launch.environment, extendEnv: false, timeout: 60_000 };
  const { stdout } = await execa('/usr/bin/python3', [inProject('bench/survey/libatspi.py')], options);
  states.push({ name, ...compareTrees(views, JSON.parse(stdout), name), ...(await checkPoints(scene.driver, views)) });
}

async function tour(session) {
  await viewsAtRest(session, { stillTime: 1000 });
  // It makes way for the plan's prompts to be dismissed.
  const start = await tryStep(session, { expect: { window: 'main' } });
  await examine(session, 'start', start);
  const menus = mainOf(start).nodes.filter(
    (node) => node.parent && roleOf(node.parent) === 'menubar' && node.facts.name && node.facts.enabled,
  );
  const rest = { stillTime: 150 };
  for (const { facts } of menus) {
    await examine(session, facts.name, await tryStep(session, { menu: [textToMatch(facts.name)], in: 'main' }, rest));
    await tryStep(session, { press: 'Escape' }, rest);
  }
  const steps = plan.scenarios.find(({ name }) => name === 'about')?.steps ?? [];
  for (const step of steps.slice(0, 1 + steps.findIndex(({ measure }) => measure)))
    requirePassed(await session.perform(step));
  if (steps.length > 0) await examine(session, 'About', await viewsAtRest(session));
}

const { problems } = await inScratchFolder('survey', async (folder) =>
  visit(
    { subject: plan },
    { folder, signal: new AbortController().signal, consent: {} },
    await wireThisPlatform(),
    tour,
  ),
);
console.log(JSON.stringify({ states, problem: problems[0]?.reason }));
