import type { JSX } from 'preact';
import { duration, size } from '../../rig/base/words.js';
import type { EnvironmentFile } from '../../rig/model/environment-file.js';

const pairs = (named: Record<string, string>): string =>
  Object.entries(named)
    .map((pair) => pair.join(' '))
    .join(', ');

export function Environment({ environment }: { environment: EnvironmentFile }): JSX.Element {
  const { rig, os, hardware, load, display, tools, app, plan, seededHome, notIsolated } = environment;
  const executable = app?.executable ?? app?.launcher;
  const facts = {
    App: app && [app.name, pairs(app.identity), app.debuggable && 'debuggable'].filter(Boolean).join(', '),
    Executable: executable && `${executable.path}, ${size(executable.bytes)}, SHA-256 ${executable.sha256}`,
    Toolchain: executable?.toolchain.join(', '),
    'Lost entitlements': app?.lostEntitlements?.join(', '),
    System: `${os.name ?? os.platform}, kernel ${os.kernel}, ${os.architecture}`,
    Host: `${hardware.cpu}, ${hardware.cores} cores, ${size(hardware.memoryBytes)}, tag ${hardware.tag}`,
    Load:
      [load.start, load.end].flatMap((average) => average?.toFixed(2) ?? []).join(' at the start, ') +
      (load.end === undefined ? '' : ' at the end'),
    Timers: environment.timerLatenessMs !== undefined && `${duration(environment.timerLatenessMs)} late`,
    Display: display,
    Tools: pairs({ apprig: rig.version, Node: rig.node, ...tools }),
    Plan: `${plan.file}, SHA-256 ${plan.sha256}`,
    'Seeded home': seededHome && `SHA-256 ${seededHome.sha256}`,
    'Not isolated': notIsolated.join(', '),
  };
  return (
    <dl>
      {Object.entries(facts).map(
        ([name, fact]) =>
          fact && (
            <>
              <dt>{name}</dt>
              <dd>{fact}</dd>
            </>
          ),
      )}
    </dl>
  );
}
