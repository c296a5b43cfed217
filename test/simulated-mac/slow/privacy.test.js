// An Open panel shows the user's real files, whichever process its window is listed under.
import test from 'ava';
import sharp from 'sharp';
import { readTrace } from '../../contract/trace.js';
import { panelService, simulatedMac } from '../mac.js';

const open = '{ menu: File > Open, opens: files, measure: open }';
/** In a picture that starts at the main window's corner. */
const panel = { left: 60, top: 60, width: 400, height: 200 };

function withPanel(t, steps, ...knobs) {
  const mac = simulatedMac(t, ...knobs);
  mac.installService(panelService);
  return { mac, plan: mac.plan({ steps }).replace('windows:\n', 'windows:\n  files: { title: Open }\n') };
}

async function isBlack(file, { left, top, width, height }, density = 1) {
  const part = { left: left * density, top: top * density, width: width * density, height: height * density };
  return (await sharp(file).extract(part).removeAlpha().raw().toBuffer()).every((value) => value === 0);
}

for (const owner of ['service', 'app', 'both']) {
  test.serial(`no pixel and no element of a panel is in the results, when it is listed under: ${owner}`, async (t) => {
    const steps = [
      open,
      '{ press: Escape, closes: files }',
      '{ press: Mod+F, shows: { role: textfield, name: Search }, measure: search }',
      '{ menu: File > Open, opens: files }',
      '{ screenshot: behind, in: main }',
      '{ expect: { name: Missing }, timeout: 200ms }',
    ];
    const { mac, plan } = withPanel(t, steps, `panel-of-${owner}`);
    const { out, problem, metrics, text } = await mac.run(plan);
    t.regex(problem.reason, /Missing/, text);
    const trace = readTrace(out, problem.trace);
    t.like(trace.tree.windows[0], {
      title: 'Open',
      elements: [],
      why: "It shows the user's files, so it is not read.",
    });
    t.notRegex(JSON.stringify([trace, problem]), /File name|Cancel/);

    const [, opening, closing, searching, reopening, , failing] = trace.steps;
    for (const { picture } of [opening.after, closing.before, reopening.after, failing.after])
      t.true(await isBlack(`${out}/${picture}`, panel), picture);
    t.false(await isBlack(`${out}/${searching.after.picture}`, panel));
    const screenshot = mac.filesIn('out-1/evidence').find((name) => name.includes('behind'));
    t.true(await isBlack(`${out}/evidence/${screenshot}`, panel, 2));

    const timing = (wanted) => metrics.timings.find(({ name }) => name === wanted);
    t.like(timing('open.frame'), { samples: [], filmstrip: undefined, missing: { status: 'blocked' } });
    t.is(timing('search.frame').samples.length, 1);
  });
}

test.serial("a trace does not name a panel's elements", async (t) => {
  const { mac, plan } = withPanel(t, [open, '{ click: { name: /./ }, in: files, closes: files, timeout: 500ms }']);
  const { out, problem, text } = await mac.run(plan);
  t.regex(problem.reason, /matches several elements/, text);
  t.notRegex(JSON.stringify([readTrace(out, problem.trace), problem]), /File name|Cancel/);
});

for (const step of ['{ screenshot: files, in: files }', '{ audit: { rules: [unnamed] }, in: files }']) {
  test.serial(`${step} is blocked`, async (t) => {
    const { mac, plan } = withPanel(t, [open, step]);
    const { code, problem, text } = await mac.run(plan);
    t.is(code, 2, text);
    t.regex(problem.reason, /shows the user's files/);
  });
}

test.serial('inspect gives the title of a panel, and neither its elements nor its picture', async (t) => {
  const { mac, plan } = withPanel(t, [open]);
  const args = ['inspect', mac.write('plan.yaml', plan), '--step', '1', '--json', '--disposable'];
  const { code, stdout, stderr } = await mac.command(args).done;
  t.is(code, 0, stderr);
  t.like(JSON.parse(stdout).windows.at(-1), { title: 'Open', elements: [], picture: undefined });
  t.notRegex(stdout, /File name|Cancel/);
});
