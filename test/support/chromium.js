import which from 'which';
import { inProject } from './sandbox.js';

const chromium = which.sync('chromium', { nothrow: true }) ?? 'google-chrome';

const flags = [
  // Chromium refuses to run as root with its sandbox.
  ...(process.getuid() === 0 ? ['--no-sandbox', '--test-type'] : []),
  ...['--force-renderer-accessibility', '--no-first-run', '--no-pings', '--disable-sync'],
  ...['--disable-background-networking', '--disable-component-update', '--host-resolver-rules=MAP * ~NOTFOUND'],
];

/** A plan that opens and closes the page's palette in Chromium's app mode, which stands in for an Electron app. */
export function palettePlan(query, scenario) {
  const field = { role: 'textfield', name: 'Command' };
  const steps = [
    { press: 'Mod+K', shows: field, measure: 'open' },
    { press: 'Escape', hides: field },
  ];
  const page = `--app=file://${inProject('test/support/palette.html')}?${query}`;
  const plan = {
    app: { path: chromium, args: [...flags, page], ready: { window: 'main' } },
    windows: { main: { has: { role: 'button', name: 'New note' } } },
    scenarios: { palette: { warmup: 10, steps, ...scenario } },
  };
  return JSON.stringify(plan, undefined, 1);
}
