import test from 'ava';
import { dropsResult } from '../../../dist/rig/script/dropped-result.js';
import { sandbox } from '../../support/sandbox.js';

for (const [source, isDropped] of [
  ['await app.close();', true],
  ['try { go(); } finally { await app?.close() }', true],
  ['void (app as Session).close();', true],
  ['t.after(() => app.close());', true],
  ['afterEach(async () => await app.close());', true],
  ['await using other = open(); await app.close();', true],
  ['const run =\n  await app.close();', false],
  ['console.log((await app.close()).status);', false],
  ['app.close().then(check);', false],
  ['const end = () => app.close();', false],
  ['await Promise.all(apps.map((app) => app.close()));', false],
  ['file.close(); const { status } = await app.close();', false],
  ['await end();', false],
  ['<not> a program close()', false],
])
  test(`${JSON.stringify(source)} ${isDropped ? 'drops' : 'may use'} the result`, async (t) => {
    const file = sandbox(t).write('a.ts', `server.close();\n${source}`);
    const line = 1 + source.split('\n').length;
    t.is(await dropsResult(`    at test (${file}:${line}:1)`, 'close'), isDropped);
  });
