import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import { defineEffect } from './define.js';

const yes: Reads<true, true> = values.onlyTrue;

export const exits = defineEffect({
  kind: 'exits',
  value: yes,
  help: 'The app must end, and not by a crash',
  subject: () => ({}),
  ends: 'process ended',
  isInvisible: true,
  endsApp: true,
  outlivesApp: true,
  async arm(_, { session, input }) {
    session.allowEnd();
    const wording = { goal: 'the app to end', unmet: `${input} did not end the app` };
    return async (deadline) => ({ at: await deadline.poll(wording, session.endedAt) });
  },
});
