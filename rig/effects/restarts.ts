import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import { defineEffect } from './define.js';

const yes: Reads<true, true> = values.onlyTrue;

export const restarts = defineEffect({
  kind: 'restarts',
  value: yes,
  help: 'The app must end and start itself again. Its successor is then the app',
  subject: () => ({}),
  ends: 'successor ready',
  endsApp: true,
  restartsApp: true,
  outlivesApp: true,
  async arm(_, { session, input }) {
    session.allowEnd('restart');
    const wording = { goal: 'the app to end', unmet: `${input} did not end the app` };
    return async (deadline, { postedAt }) => {
      const at = await deadline.poll(wording, session.endedAt);
      // A launch has `app.timeout`.
      await deadline.excluding(() => session.adoptSuccessor(postedAt));
      return { at };
    };
  },
});
