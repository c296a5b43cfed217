// An Open panel shows the user's real files, whichever process its window is listed under.
import { readdirSync, readFileSync } from 'node:fs';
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

const namesInPanel = /File name|Cancel/;

/** The texts and pictures of a run that may be published. */
const publishable = (out) =>
  readdirSync(out, { recursive: true }).filter((name) => !name.startsWith('private') && /\.\w+$/.test(name));

for (const owner of ['service', 'app'])
  test.serial(`nothing of a Save sheet comes with its window, when it is listed under: ${owner}`, async (t) => {
    const steps = [
      '{ menu: File > Open, opens: sheet }',
      '{ screenshot: behind, in: main }',
      '{ audit: { rules: [unnamed, ambiguous] }, in: main }',
      '{ expect: { name: Missing }, in: main, timeout: 200ms }',
    ];
    const { mac, plan } = withPanel(t, steps, 'panel-as-sheet', `panel-of-${owner}`);
    const withSheet = plan.replace('files: { title: Open }', 'sheet: { has: { name: /^File n/ } }');
    const { out, problem, text } = await mac.run(withSheet);
    t.regex(problem.reason, /Missing/, text);
    for (const name of publishable(out).filter((one) => !one.endsWith('.png')))
      t.notRegex(readFileSync(`${out}/${name}`, 'utf8'), namesInPanel, name);
    const screenshot = `${out}/${publishable(out).find((name) => name.includes('behind'))}`;
    t.like(await sharp(screenshot).metadata(), { width: 1120, height: 640 });
    t.true(await isBlack(screenshot, { ...panel, height: 260 }, 2));
    const inside = { left: 62, top: 62, width: 396, height: 296 };
    const picture = await sharp(`${out}/${problem.picture}`).extract(inside).raw().toBuffer();
    t.is(new Set(picture).size, 1);
    t.true(await isBlack(`${out}/${readTrace(out, problem.trace).steps.at(-1).after.picture}`, inside));

    const args = ['inspect', mac.write('plan.yaml', withSheet), '--step', '1', '--json', '--disposable'];
    const { code, stdout, stderr } = await mac.command(args).done;
    t.is(code, 0, stderr);
    t.notRegex(stdout, namesInPanel);
  });

test.serial('a capture that holds more than its window is refused', async (t) => {
  const steps = ['{ menu: File > Open, shows: { name: /^File n/ } }', '{ screenshot: behind, in: main }'];
  const { mac, plan } = withPanel(t, steps, 'panel-as-sheet', 'capture-keeps-attached');
  const { code, problem, text } = await mac.run(plan);
  t.is(code, 2, text);
  t.regex(problem.reason, /560×320 points gave a picture of 1120×720 pixels/);
  t.is(problem.picture, undefined);
});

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
