import { type Awaited, now } from '../base/deadline.js';
import { blocked, failed } from '../base/fault.js';
import { quote } from '../base/words.js';
import type { Size } from '../model/geometry.js';
import type { Input } from '../model/plan.js';
import { describeText, expand } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import { accessibilityOf } from '../ports/driver.js';
import { describeWindow } from '../ui/describe.js';
import { prepareCommand, programOf } from './command.js';
import type { Prepared, StepContext } from './context.js';
import { focusWindow } from './focus.js';
import { prepareMenu } from './menu.js';
import { prepareStatusItem } from './status-item.js';
import { prepareField, prepareKeys } from './type.js';
import { describeWrite, prepareWrite } from './write.js';

/** An input as the subject of a sentence. */
export function describeInput(input: Input, context: StepContext): string {
  if (input.kind === 'run') return programOf(input, context.session.variables);
  if (input.kind === 'write') return describeWrite(input.files, context.session.variables);
  const { scene, scope } = context;
  switch (input.kind) {
    case 'press':
      return input.chord.label;
    case 'type':
      return `Typing ${quote(expand(input.text, scene.variables))}`;
    case 'click':
      return `A click on ${scene.describe(input.target, scope)}`;
    case 'invoke':
      return `Invoking ${scene.describe(input.target, scope)}`;
    case 'menu':
      return `The menu ${input.path.map((test) => describeText(test, scene.variables)).join(' > ')}`;
    case 'statusItem':
      return 'A click on the status item';
    case 'url':
      return `The URL ${quote(expand(input.url, scene.variables))}`;
    case 'resize':
      return `Resizing to ${input.size.width}×${input.size.height}`;
  }
}

export async function prepareInput(input: Input, hasEffects: boolean, context: StepContext): Promise<Prepared> {
  if (input.kind === 'run') return prepareCommand(input, context);
  if (input.kind === 'write') return prepareWrite(input.files, context);
  const { scene, deadline, scope, send } = context;
  const { driver } = scene;
  switch (input.kind) {
    case 'press':
      await focusWindow(context, scope.window);
      return async () => ({ postedAt: await send(() => driver.input.press(input.chord)) });
    case 'type': {
      const text = expand(input.text, scene.variables);
      const blind = hasEffects && !input.into && text !== '';
      return blind ? prepareKeys(text, context) : prepareField(text, input.into, input.append, context);
    }
    case 'click':
    case 'invoke': {
      const { ref, window } = await scene.target(input.target, scope, deadline);
      const unmet = `${scene.describe(input.target, scope)} did not become enabled`;
      await scene.until(
        deadline,
        { unmet },
        async () => (await accessibilityOf(driver).read(ref, ['enabled']))?.enabled,
      );
      if (input.kind === 'invoke')
        return async () => ({ postedAt: await send(() => accessibilityOf(driver).invoke(ref)) });
      if (!window.transient) await focusWindow(context, window);
      return async () => ({
        postedAt: await send(() =>
          accessibilityOf(driver)
            .pointAt(ref, window)
            .then((at) => driver.input.click(at)),
        ),
      });
    }
    case 'menu':
      return prepareMenu(input.path, context);
    case 'statusItem':
      return prepareStatusItem(input.target, context);
    case 'url': {
      const openUrl = driver.input.openUrl?.bind(driver.input);
      if (!openUrl) throw blocked('This platform cannot send a URL to one app. Give the step "platform: macos".');
      return async () => ({ postedAt: await send(() => openUrl(expand(input.url, scene.variables))) });
    }
    case 'resize':
      return prepareResize(input.size, context);
  }
}

async function prepareResize(size: Size, { scene, deadline, scope, send }: StepContext): Promise<Prepared> {
  const window = await scene.windowOf(scope, deadline);
  const fits = ({ bounds }: AppWindow): boolean => bounds.width === size.width && bounds.height === size.height;
  if (fits(window)) throw failed(`${describeWindow(window)} has that size already, so a resize would show nothing.`);
  const awaited: Awaited = { unmet: `${quote(window.title)} did not become ${size.width}×${size.height}` };
  const sizeInApp = async (): Promise<string | undefined> =>
    JSON.stringify(await accessibilityOf(scene.driver).sizeKnownToApp?.(window));
  const before = await scene.until(deadline, { unmet: `${quote(window.title)} did not tell its size` }, async () => ({
    size: await sizeInApp(),
  }));
  const witness = (): Promise<number> =>
    scene.until(deadline, awaited, async () => {
      const noticed = before.size === undefined || (await sizeInApp()) !== before.size;
      const windows = await scene.driver.windows.list();
      return noticed && windows.some((other) => other.id === window.id && fits(other)) && now();
    });
  return async () => ({ postedAt: await send(() => scene.driver.input.resize(window, size)), witness });
}
