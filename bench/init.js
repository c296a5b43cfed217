// What `init` writes for apps that it knows nothing about. APPS, a pattern, chooses among them.
import { execaNode } from 'execa';
import { cli, inProject, inScratch, jobs, repeat, resultOf } from './measure.js';

const apps = {
  mousepad: ['mousepad'],
  Geany: ['geany'],
  FeatherPad: ['featherpad'],
  'GNOME Calculator': ['gnome-calculator'],
  KeePassXC: ['keepassxc'],
  Thunar: ['thunar'],
  'LibreOffice Writer': ['lowriter'],
  Chromium: [inProject('examples/toolkits/chromium.sh')],
  'jEdit (Swing)': ['java', '--', '-jar', '/usr/share/jedit/jedit.jar'],
};
const leastWithBoth = 7;
const runs = 20;

/** The scenarios that were written, and how many runs of the plan pass. */
const tryInit = (command) =>
  inScratch(async (cwd) => {
    const { stdout } = await execaNode(cli, ['init', '--json', ...command], { cwd, reject: false });
    const { scenarios = [], reason } = JSON.parse(stdout);
    const results = reason ? [{ stderr: reason }] : await repeat(runs, jobs, () => resultOf(`${cwd}/apprig.yaml`));
    const others = results.filter(({ status }) => status !== 'passed');
    for (const { stderr } of others) console.error(stderr);
    return { scenarios, passed: results.length - others.length };
  });

export async function* firstPlans() {
  const chosen = Object.entries(apps).filter(([name]) => new RegExp(process.env.APPS ?? '', 'i').test(name));
  let withBoth = 0;
  for (const [name, command] of chosen) {
    const { scenarios, passed } = await tryInit(command);
    const met = passed === runs;
    if (met && scenarios.includes('search') && scenarios.includes('about')) withBoth += 1;
    yield {
      what: `the plan for ${name}`,
      figure: `${passed} of ${runs} pass, with ${scenarios.join(', ')}`,
      target: 'all',
      met,
    };
  }
  if (!process.env.APPS)
    yield {
      what: 'plans with both a search and an About cycle',
      figure: `${withBoth} of ${chosen.length}`,
      target: `at least ${leastWithBoth}`,
      met: withBoth >= leastWithBoth,
    };
}
