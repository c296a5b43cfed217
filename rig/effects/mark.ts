import { quote } from '../base/words.js';
import { watchFor } from '../checks/mark-match.js';
import { buildMarkTest, markTest } from '../schema/marks.js';
import { defineEffect } from './define.js';

export const mark = defineEffect({
  kind: 'mark',
  value: markTest,
  help: 'A line that the app must newly report',
  subject: (written, path, yaml) => ({ mark: buildMarkTest(written, path, yaml) }),
  ends: "the app's mark read by the rig",
  isInvisible: true,
  isMessage: true,
  outlivesApp: true,
  async arm({ mark: test }, { session, input }) {
    // Only a line that comes after this counts.
    session.marks.read();
    const wait = watchFor(session.marks, test, session.variables);
    return async (deadline) => ({ at: await wait(deadline, `${input} did not bring the mark ${quote(test.name)}`) });
  },
});
