import { join } from 'node:path';
import { toJson } from '../reports/json.js';
import { painterFor } from '../reports/terminal.js';
import { type Paint, printable, problemLines } from '../reports/text.js';
import { InvalidInput, worstStatus } from '../rig/base/fault.js';
import { quote } from '../rig/base/words.js';
import { type Inspected, type InspectedElement, inspectApp, scenarioUpTo } from '../rig/explore/inspect.js';
import { type Destination, visit } from '../rig/explore/visit.js';
import { appAlone, loadPlan } from '../rig/plan/load.js';
import type { Consent } from '../rig/ports/desktop.js';
import { writeResultFile } from '../rig/results/write.js';
import { readWholeNumber } from '../rig/schema/values.js';
import { tellingStates } from '../rig/ui/describe.js';
import { argumentsForPlan } from './app-arguments.js';
import { listenForInterrupts } from './interrupts.js';
import { claimFolder } from './jobs.js';
import type { Outcome } from './outcome.js';
import { isScriptedPlan, isWrittenPlan } from './plan-paths.js';
import { readFlag } from './request.js';
import type { Wire } from './wiring.js';

interface InspectFlags extends Consent {
  app?: string;
  scenario?: string;
  step?: string;
  ocr?: boolean;
  out?: string;
}

function elementLine(element: InspectedElement, paint: Paint): string {
  const { number, depth, selector, name, value } = element;
  const notes = [
    ...(value && value !== name ? [`value: ${quote(value.trimEnd())}`] : []),
    ...tellingStates({ ...element, role: undefined }),
  ];
  return `${paint('dim', String(number).padStart(4))} ${'  '.repeat(depth)}${printable(selector)}${notes.length > 0 ? paint('dim', printable(`  # ${notes.join(', ')}`)) : ''}`;
}

const linesOf = ({ windows, statusItems }: Inspected, out: string, paint: Paint): string[] => [
  ...windows.flatMap(({ selector, bounds, elements, text = [], unread, picture }) => [
    `${paint('bold', selector ? `Window ${printable(selector)}` : 'Menu or tooltip')}  ${paint('dim', `# ${bounds.width}×${bounds.height}`)}`,
    ...elements.map((element) => elementLine(element, paint)),
    ...(elements.length === 0 && selector && picture
      ? ['     It offers no accessibility tree. Find things in it with "ocr" and "image".']
      : []),
    ...text.map(
      ({ number, selector, isSure }) =>
        `${paint('dim', String(number).padStart(4))} ${printable(selector)}${isSure ? '' : paint('dim', '  # not read well enough to match')}`,
    ),
    ...(unread ? [`     ${unread}`] : []),
    ...(picture ? [`Picture: ${printable(join(out, picture))}`] : []),
    '',
  ]),
  ...statusItems.map((selector) => `${paint('bold', 'Status item')} ${printable(selector)}`),
];

export async function execute(target: string, args: string[], flags: InspectFlags, wire: Wire): Promise<Outcome> {
  const isPlan = isWrittenPlan(target) || isScriptedPlan(target);
  if (isPlan && args.length > 0) throw new InvalidInput("With a plan, the app's arguments come from it.");
  if (!isPlan && (flags.app ?? flags.scenario ?? flags.step) !== undefined)
    throw new InvalidInput(
      '--app, --scenario and --step go with a plan, whose name ends in .yaml, .yml, .json, .ts or .js.',
    );
  const step = readFlag('--step', flags.step, (typed) => readWholeNumber(typed, 0, 1_000_000)) ?? 0;
  const plan = isPlan ? await loadPlan(target) : undefined;
  const wiring = await wire();
  const destination: Destination = plan
    ? { subject: plan, scenario: scenarioUpTo(plan, wiring.system.platform, flags.scenario, step) }
    : { subject: appAlone(argumentsForPlan(args)) };
  const signal = listenForInterrupts();
  const folder = await claimFolder(flags.out, wiring);
  const { found, problems } = await visit(
    destination,
    { app: plan ? flags.app : target, folder, signal, consent: flags, looksAnyway: true },
    wiring,
    (session) => inspectApp(session, flags.ocr),
  );
  const status = signal.aborted ? 'interrupted' : worstStatus(['passed', ...problems.map((problem) => problem.status)]);
  const inspection = { schemaVersion: 1, status, ...found, problems };
  // It holds whatever the app shows, unredacted, so that its selectors work.
  writeResultFile(folder.absolute('private/inspection.json'), toJson(inspection));
  const paint = painterFor(process.stdout);
  const lines = [
    ...(found ? linesOf(found, folder.path, paint) : []),
    ...problems.flatMap((problem) => problemLines('', problem, target, folder.path, paint)),
  ];
  return { status, document: { ...inspection, out: folder.path }, lines: [lines.join('\n').trimEnd()] };
}
