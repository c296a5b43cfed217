import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import test from 'ava';
import { locateInHome } from '../../../dist/rig/steps/home-path.js';
import { sandbox } from '../../support/sandbox.js';

test('a file that is made while its path is checked is in the home', async (t) => {
  const box = sandbox(t);
  const file = box.path('home/saved.txt');
  for (let round = 0; round < 300; round += 1) {
    rmSync(file, { force: true });
    const located = locateInHome(box.path('home'), 'saved.txt');
    for (let turn = 0; turn < round % 3; turn += 1) await setImmediate();
    writeFileSync(file, '');
    t.is(await located, file);
  }
});

test('a link that leads nowhere is refused', async (t) => {
  const box = sandbox(t);
  symlinkSync(box.path('elsewhere'), box.path('home/saved.txt'));
  await t.throwsAsync(locateInHome(box.path('home'), 'saved.txt'), { message: /through a link/ });
});
