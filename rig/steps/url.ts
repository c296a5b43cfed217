import { blocked } from '../base/fault.js';
import { quote } from '../base/words.js';
import { expand } from '../model/text.js';
import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import { inputStep } from './define.js';

const address: Reads<string, string> = values.name.regex(
  /^([a-z][a-z\d+.-]*:|\$\{)/i,
  'A URL starts with its scheme, as in notes://activity.',
);

export const url = inputStep({
  kind: 'url',
  keys: { url: address },
  help: { url: 'Sends this URL to the app, on macOS' },
  starts: 'URL about to be handed to the system',
  describe: (action, { session }) => `The URL ${quote(expand(action.url, session.variables))}`,
  async prepare(action, { scene, session, send }) {
    const { input } = scene.driver;
    const openUrl = input.openUrl?.bind(input);
    if (!openUrl) throw blocked('This platform cannot send a URL to one app. Give the step "platform: macos".');
    return async () => ({ postedAt: await send(() => openUrl(expand(action.url, session.variables))) });
  },
});
