import { greatest } from 'd3-array';
import { Draft } from './draft.js';
import { faults } from './faults.js';
import { habits } from './habits.js';
import { planOf } from './plan.js';
import { randomFor } from './random.js';
import { toolkits } from './toolkits.js';
import { chooseTraits } from './traits.js';

const healthyShare = 0.35;

/** Each name draws its own lot, so a new entry takes only the seeds that it wins. */
const draw = (seed, names) => greatest(names, (name) => randomFor(seed, `lot of ${name}`).next());

/** An app and its plan. What it will really do is known only from its log. */
export function generate(seed) {
  const random = (topic) => randomFor(seed, topic);
  const toolkit = draw(seed, Object.keys(toolkits));
  const possible = Object.keys(faults).filter((name) => !faults[name].except?.[toolkit]);
  const name = random('health').chance(healthyShare) ? undefined : draw(seed, possible);
  const entry = faults[name];
  const traits = chooseTraits(random('traits'), toolkit, entry?.needs);
  const app = new Draft(toolkit, traits, random('looks'));

  const own = [];
  for (const [habit, { share, suits, add }] of Object.entries(habits)) {
    const stream = random(habit);
    if (!stream.chance(share) || entry?.without?.includes(habit) || suits?.(app, own) === false) continue;
    add(app, stream);
    own.push(habit);
  }

  const fault = entry && { name, explains: entry.explains, ...entry.plant(app, random('fault')) };
  return {
    seed,
    toolkit,
    traits,
    habits: own,
    fault,
    spec: app.spec,
    plan: planOf(app, random('plan'), fault?.stalls),
  };
}

export function describe({ toolkit, habits: own, fault }) {
  const what = fault ? `${fault.name} (${fault.how})` : 'healthy';
  return `${toolkit}, ${what}${own.length > 0 ? `, with ${own.join(', ')}` : ''}`;
}
