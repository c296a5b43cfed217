import test from 'ava';
import { build } from 'plist';
import { controlId, simulatedMac } from '../mac.js';

test.serial("defaults last as long as the home does, and the owner's come back", async (t) => {
  const mac = simulatedMac(t);
  mac.setDefaults({ Mine: 'yes' });
  const save = [mac.path('bin/defaults'), 'import', controlId, mac.write('saved.plist', build({ Saved: 'yes' }))];
  const scenario = (home) => `{ launch: true, launches: 2, home: ${home}, steps: [{ run: ${JSON.stringify(save)} }] }`;
  const { code, text } = await mac.run(
    `app: { path: ${JSON.stringify(mac.app)} }\nscenarios:\n  kept: ${scenario('kept')}\n  fresh: ${scenario('fresh')}\n`,
  );
  t.is(code, 0, text);
  t.deepEqual(
    mac.notes('launches').map(({ defaults }) => Object.keys(defaults).filter((key) => !key.startsWith('Apple'))),
    [[], ['WrittenUnderTest', 'Saved'], ['WrittenUnderTest', 'Saved'], [], []],
  );
  t.deepEqual([mac.defaults(), mac.leftovers()], [{ Mine: 'yes' }, []]);
});
