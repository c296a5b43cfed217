import { blocked } from '../base/fault.js';
import { count, listed, quote } from '../base/words.js';
import { ambiguous, controlsIn, unnamed, unreachable } from '../checks/audit.js';
import { shown } from '../checks/verdict.js';
import { roleOf, type TreeNode } from '../model/elements.js';
import { parseChord } from '../model/keys.js';
import type { Verdict } from '../model/result.js';
import type { ElementSelector } from '../model/selectors.js';
import { placeOfStep } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { ElementDefinition, OneOrMany, Reads } from '../schema/written.js';
import { isMapping } from '../schema/yaml.js';
import { inFlow, publicSelectorsAmong } from '../ui/selector-text.js';
import { walkWindow } from '../ui/tree.js';
import type { StepContext } from './context.js';
import { checkStep } from './define.js';
import { focusWindow } from './focus.js';

const auditRules = ['unnamed', 'ambiguous', 'unreachable'] as const;

export interface Audit {
  rules: (typeof auditRules)[number][];
  allow: ElementSelector[];
  window?: string;
}

type WrittenAudit = true | string | { rules?: OneOrMany<Audit['rules'][number]>; allow?: OneOrMany<ElementDefinition> };

const auditFields = values.onDemand(() =>
  values.fields({
    rules: values.oneOrMany(values.choice('rule', auditRules)).default([...auditRules]),
    allow: values
      .byShape((value) => (Array.isArray(value) ? values.list(elementSelector) : values.oneOrMany(elementSelector)))
      .default([]),
  }),
);

/** `true`, the name of a window, or settings. */
const settings: Reads<WrittenAudit, Audit> = values.byShape<Audit>((value) =>
  isMapping(value)
    ? auditFields
    : values.name.transform((typed) => ({
        ...auditFields.parse({}),
        window: /^(true|yes)$/i.test(typed) ? undefined : typed,
      })),
);

const [tab, controlTab] = [parseChord('Tab'), parseChord('Ctrl+Tab')];
/** After this long, the focus is taken to stay where it is. */
const focusTime = 1000;

/** Some systems let Tab stop at these only with a setting. */
const tabbedOnRequest: readonly string[] = ['button', 'checkbox', 'radio', 'slider', 'tab'];

const complaints = { unnamed: 'No name', ambiguous: 'The same name', unreachable: 'Tab never reaches' };

/** Presses Tab until the focus comes round or stays put. Returns where it stopped on the way. */
async function followTab(nodes: readonly TreeNode[], window: AppWindow, context: StepContext): Promise<TreeNode[]> {
  const { scene, deadline, send } = context;
  const awaited = {
    goal: 'Tab to move the focus',
    unmet: 'Pressing Tab did not bring the focus back to its first control',
  };
  const focused = async (): Promise<TreeNode[]> => {
    const facts = await Promise.all(nodes.map(({ ref }) => scene.accessibility.read(ref, ['focused'])));
    return nodes.filter((_, index) => facts[index]?.focused);
  };
  const keyOf = (stop: readonly TreeNode[]): string => stop.map(({ ref }) => ref).join('\n');

  await focusWindow(context, window);
  const stops = new Map<string, TreeNode[]>();
  let current = await scene.until(deadline, awaited, focused);
  // The focus can rest more than once where the tree does not show it, as among the parts of a list.
  for (let repeats = 0; repeats < 3; ) {
    const before = keyOf(current);
    if (before && stops.has(before) && before !== [...stops.keys()].at(-1)) break;
    repeats = stops.has(before) ? repeats + 1 : 0;
    stops.set(before, current);
    // A text area would take a plain Tab as text.
    const key = current.some((node) => roleOf(node) === 'textarea') ? controlTab : tab;
    await send(() => scene.driver.input.press(key));
    current = await scene.until(deadline, awaited, async (elapsed) => {
      const next = await focused();
      return ((next.length > 0 && keyOf(next) !== before) || elapsed > focusTime) && next;
    });
  }
  return [...stops.values(), current].flat();
}

/** Checks a window's controls as the accessibility tree gives them. */
async function auditWindow({ rules, allow }: Audit, context: StepContext): Promise<undefined> {
  const { scope, deadline, step, scene } = context;
  const { softChecks } = context.session;
  const window = await scene.windowOf(scope, deadline);
  const title = scope.name || window.title;
  // A check's name is not redacted, so it holds only the plan's own words.
  const name = `audit of ${scope.name || 'the window in front'}, line ${step.line}`;
  if (softChecks.isSettled(name)) return;
  const awaited = { goal: `the controls of ${quote(title)}`, unmet: `${quote(title)} could not be read` };
  const nodes = await scene.until(deadline, awaited, () =>
    walkWindow(scene.accessibility, window, ['role', 'name', 'label', 'id', 'enabled'], { outOfSight: 'nearby' }),
  );
  const inWindow = { name: title, window };
  const allowed = await scene.until(deadline, awaited, () =>
    Promise.all(
      allow.flatMap((selector) => [scene.search(selector, inWindow, 1), scene.searchOutOfSight(selector, inWindow)]),
    ),
  );
  const excused = new Set(allowed.flat().map(({ ref }) => ref));
  const unread = nodes.find(({ unreadable }) => unreadable)?.unreadable;
  if (unread) throw blocked(`A part of ${quote(title)} cannot be audited. ${unread.reason}`, 'unanswered');
  const controls = controlsIn(nodes);
  const stops = rules.includes('unreachable') && controls.length > 0 ? await followTab(nodes, window, context) : [];
  const missed = unreachable(controls, stops);
  // A stop at any other control shows that the system lets Tab go there.
  const leftFields = stops.some((stop) => tabbedOnRequest.includes(roleOf(stop) ?? ''));
  const isMissed = rules.includes('unreachable') && missed.some(({ ref }) => !excused.has(ref));
  const { driver } = scene;
  const trouble = isMissed ? await driver.selfCheck?.('input') : undefined;
  const doubt = trouble ?? (isMissed && !leftFields ? driver.input.tabDoubt : undefined);
  const findings = {
    unnamed: unnamed(controls),
    ambiguous: ambiguous(controls),
    unreachable: doubt ? [] : missed,
  };

  const selectorOf = publicSelectorsAmong(nodes);
  const lines = rules.flatMap((rule) => {
    const found = findings[rule].filter(({ ref }) => !excused.has(ref));
    const selectors = found.map((node, index) => (index < 20 ? inFlow(selectorOf(node)) : ''));
    return found.length > 0 ? [`${complaints[rule]}: ${listed(selectors, 20)}.`] : [];
  });
  const last = stops.at(-1);
  if (last && lines.some((line) => line.startsWith(complaints.unreachable))) {
    const how = roleOf(last) === 'textarea' ? ' The rig leaves a text area by Ctrl+Tab.' : '';
    lines.push(`After ${count(new Set(stops).size, 'stop')}, the focus ended in ${inFlow(selectorOf(last))}.${how}`);
  }
  const subject = `${quote(title)} has ${count(controls.length, 'control')}`;
  const status = lines.length > 0 ? 'failed' : controls.length > 0 && !doubt ? 'passed' : 'blocked';
  const reasons = {
    failed: [`${subject}, and not all pass the audit.`, ...lines].join('\n'),
    passed: `${subject}, and none is ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(rules)}${excused.size > 0 ? `, but for ${excused.size} allowed` : ''}.`,
    blocked: doubt
      ? `${subject}, and Tab did not reach them all. ${doubt}`
      : `${subject} in its accessibility tree, so there is nothing to audit.`,
  };
  const judged: Verdict =
    status === 'passed' ? shown(name, reasons.passed, controls) : { name, status, reason: reasons[status] };
  softChecks.record({ ...judged, place: placeOfStep(step) });
}

export const audit = checkStep({
  kind: 'audit',
  keys: { audit: settings },
  help: { audit: 'Finds controls that are unnamed, ambiguous or out of reach of Tab' },
  takesTrue: true,
  defaultTimeout: 60_000,
  isVisual: true,
  needs: () => ['keyboard navigation'],
  scope: (action) => action.audit.window,
  lint: (action, beside) =>
    action.audit.window !== undefined && beside.in !== undefined && ['"audit" names its window already.', 'in'],
  run: (action, context) => auditWindow(action.audit, context),
});
