import { readFileSync, statSync } from 'node:fs';
import { hostname, userInfo } from 'node:os';
import test from 'ava';
import { simulatedMac } from './mac.js';

test('nothing outside private/ names the home, the user, the host or a secret', async (t) => {
  const mac = simulatedMac(t);
  const secrets = [mac.path('home'), userInfo().username, hostname(), 'hunter2-token', 'planned-key'];
  const said = secrets.join(' ');
  const script = (name, stream) => mac.write(name, `#!/bin/sh\necho '${said}' >&${stream}; exit 1\n`, 0o755);
  script('bin/heap', 2);
  const scenarios = {
    tool: { warmup: 10, cycles: 50, memory: true, steps: [{ idle: '1ms' }] },
    output: { steps: [{ run: [script('home/helper', 1)] }] },
    app: { args: [`--crash=${said}`], steps: [{ idle: '1ms' }] },
    window: {
      steps: [
        { press: 'Mod+F', shows: { role: 'textfield' } },
        { type: said },
        { expect: { role: 'textfield', value: 'other' }, timeout: '200ms' },
      ],
    },
  };
  const plan = `${JSON.stringify({ app: { path: mac.app, env: { KEY: 'planned-key' } }, manual: said, scenarios })}\n`;
  const { out, checks } = await mac.run(plan, ['--disposable'], { env: { TOKEN: 'hunter2-token' } });
  const reasons = checks.map(({ reason }) => reason).join();
  t.true(reasons.split('~ <user> <host> <TOKEN> <KEY>').length > 2, reasons);

  const files = mac.filesIn('out-1').filter((name) => statSync(`${out}/${name}`).isFile() && !name.endsWith('.png'));
  // The page's own styles have a :root, and its pictures hold any letters.
  const textOf = (name) => readFileSync(`${out}/${name}`, 'utf8').replace(/<style>.*<\/style>|base64,[^"]*/gs, '');
  const telling = files.filter((name) =>
    secrets.some((secret) => new RegExp(`(?<!\\w)${secret}(?!\\w)`).test(textOf(name))),
  );
  t.true(files.includes('report.html'));
  t.deepEqual(telling.sort(), ['private/app-timing.log', 'private/output-timing-helper.log']);
});
