// The search cycle of examples/mousepad.yaml, with the same keys and checks, written for xa11y.
// Usage: xa11y-cycle.js WARMUP CYCLES OUTPUT
import { writeFileSync } from 'node:fs';
import xa11y from '@crowecawcaw/xa11y';
import { execa } from 'execa';

const [warmup, cycles] = process.argv.slice(2, 4).map(Number);
const mousepad = execa('mousepad', { reject: false });
const app = await xa11y.App.byPid(mousepad.pid, { timeout: 20_000 });
const input = xa11y.inputSim();
const field = app.locator('text_field[visible="true"]');
await app.locator('text_area').first().waitVisible();

// Its own waits sleep between looks, which would count against it.
async function until(holds) {
  for (const end = Date.now() + 10_000; ; ) {
    // It calls a field in a hidden bar visible. GTK gives that one no place on screen.
    const element = (await field.elements()).find(({ bounds }) => bounds?.x >= 0);
    if (holds(element)) return element;
    if (Date.now() > end) throw new Error(`xa11y's cycle did not complete: ${holds}`);
  }
}

const samples = [];
for (let cycle = 1; cycle <= warmup + cycles; cycle += 1) {
  const start = performance.now();
  await input.chord('f', ['Ctrl']);
  if ((await until((element) => element)).value) {
    await input.chord('a', ['Ctrl']);
    await input.press('Backspace');
    await until((element) => !element?.value);
  }
  await input.typeText(`note ${cycle}`);
  await until((element) => element?.value === `note ${cycle}`);
  await input.press('Escape');
  await until((element) => !element);
  samples.push(performance.now() - start);
}
writeFileSync(process.argv[4], JSON.stringify(samples.slice(warmup)));
mousepad.kill();
