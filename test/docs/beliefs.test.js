import { readFileSync } from 'node:fs';
import test from 'ava';
import { beliefsFile, beliefsPage } from '../../ci/beliefs-page.js';

test('the page of beliefs is as "node ci/beliefs-page.js" writes it', (t) => {
  t.is(readFileSync(beliefsFile, 'utf8'), beliefsPage);
});
