import { quote } from '../base/words.js';
import { precondition } from '../effects/define.js';
import { describeText, expand, matchesWhole, type TextTest } from '../model/text.js';
import * as values from '../schema/values.js';
import type { Reads, Scalar } from '../schema/written.js';
import type { StepContext } from './context.js';
import { checkStep } from './define.js';
import type { Subject } from './expect-subjects.js';

const text: Reads<Scalar, string> = values.text;

export const clipboard = checkStep({
  kind: 'clipboard',
  keys: { clipboard: text },
  help: { clipboard: "Puts this text on the app's clipboard" },
  needs: () => ['clipboard'],
  lint: (_, beside) => beside.in !== undefined && ['"clipboard" is about the whole app, and takes no "in".', 'in'],
  run: (action, { scene, send }) => send(() => scene.driver.clipboard.write(expand(action.clipboard, scene.variables))),
});

export function clipboardSubject(test: TextTest, isAbsent: boolean, { scene, deadline }: StepContext): Subject {
  let held = '';
  return {
    wanted: `${isAbsent ? 'another text than ' : ''}${describeText(test, scene.variables)} on the clipboard`,
    asksApp: false,
    seen: () => (held ? `It holds ${quote(held)}.` : 'It holds no text.'),
    async look() {
      held = await scene.driver.clipboard.read(deadline.signal);
      return Number(matchesWhole(test, held, scene.variables));
    },
  };
}

/** The clipboard shows that an input has arrived only if it was otherwise before. */
export async function requireOtherClipboard(test: TextTest, isAbsent: boolean, context: StepContext): Promise<void> {
  const { wanted, look } = clipboardSubject(test, isAbsent, context);
  const wording = {
    ...precondition('another clipboard', `This input is to put ${wanted}`, 'that was so before, and did not change'),
    seen: 'A "clipboard" step before it can put something else there.',
  };
  await context.scene.until(context.deadline, wording, async () => Boolean(await look()) === isAbsent);
}
