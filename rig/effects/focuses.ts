import { elementSelector } from '../schema/selectors.js';
import { defineEffect } from './define.js';
import { armArrival } from './shows.js';

export const focuses = defineEffect({
  kind: 'focuses',
  value: elementSelector,
  help: 'An element that must get the focus',
  subject: (element) => ({ element }),
  ends: 'element focused in the accessibility tree',
  arm: ({ element }, context) =>
    armArrival(
      {
        element,
        state: { focused: true },
        verb: 'focus',
        adjective: 'focused',
        expected: () => ({ mayBeCaret: true, mayBeUnseen: true }),
      },
      context,
    ),
});
