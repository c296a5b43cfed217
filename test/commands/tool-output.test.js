import test from 'ava';
import { SaxesParser } from 'saxes';
import { publishable, toolOf } from '../../dist/commands/tool-output.js';
import { sandbox } from '../support/sandbox.js';

const clean = (text) => text.replaceAll('jane', '<user>');
const context = { clean, isOfAllProcesses: false };
const printed = (stdout, stderr = '') => ({ stdout, stderr, ending: { status: 0 } });

const contents = `<trace-toc><device platform="macOS" name="Studio of J. Doe" os-version="15.6" uuid="1234-ABCD"/>
<environment><item key="TOKEN" value="hunter2"/></environment><process path="/opt/jane/Control">by jane</process></trace-toc>`;
const exporting = (t, xml) => ({ tool: 'xctrace', args: ['export', '--output', sandbox(t).write('toc.xml', xml)] });

test('an export loses the names of the device and the user, and is still XML', (t) => {
  const { file } = publishable(exporting(t, contents), printed(''), context);
  t.notRegex(file, /Doe|ABCD|hunter2|jane/);
  t.regex(file, /os-version="15\.6"/);
  t.notThrows(() => new SaxesParser().write(file).close());
});

test('what may be about other apps, or is too long, is withheld whole', (t) => {
  for (const kept of [
    publishable(exporting(t, contents), printed(''), { clean, isOfAllProcesses: true }),
    publishable(exporting(t, 'x'.repeat(5e6)), printed(''), context),
    publishable({ tool: 'lsof', args: [] }, printed('n/Volumes/diary'), context),
  ]) {
    t.like(kept, { stdout: undefined, file: undefined });
    t.truthy(kept.withheld);
  }
});

test('arguments and both streams are cleaned', (t) => {
  const kept = publishable({ tool: 'open', args: ['/jane', '--env', 'KEY=abc'] }, printed('jane', 'no jane'), context);
  t.like(kept, { args: ['/<user>', '--env', 'KEY=<value>'], stdout: '<user>', stderr: 'no <user>' });
});

test('the app is no tool', (t) => {
  t.is(toolOf({ file: '/tmp/build/control' }), undefined);
  t.deepEqual(toolOf({ file: '/usr/bin/xcrun', args: ['xctrace', 'version'] }), { tool: 'xctrace', args: ['version'] });
});
