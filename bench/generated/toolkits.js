import { mkdirSync, statSync } from 'node:fs';
import { execa } from 'execa';
import { inProject } from '../measure.js';

const source = (name) => inProject(`bench/generated/apps/${name}`);
const classes = inProject('build/generated/classes');
const gson = '/usr/share/java/gson.jar';

// The system's Python is the one that has the toolkits.
const python = (script, ...args) => ({ path: '/usr/bin/python3', args: ['-B', source(script), ...args] });

/**
 * `command` starts the app, given the spec's path as one more argument. An app that `isHeavy` gets more time.
 * `windows` are the styles of window that it can open beside its first.
 */
export const toolkits = {
  gtk3: { command: () => python('app.py', 'gtk3'), windows: ['normal', 'splash', 'toast'] },
  gtk4: { command: () => python('app.py', 'gtk4'), windows: ['normal', 'splash'] },
  qt: {
    command: ({ pick }) => ({ ...python('app.py', 'qt'), env: { QT_BINDING: pick(['PyQt5', 'PyQt6']) } }),
    windows: ['normal', 'splash', 'toast'],
  },
  chromium: {
    command: () => python('chromium.py', inProject('examples/toolkits/chromium.sh')),
    windows: [],
    isHeavy: true,
  },
  swing: {
    command: () => ({
      path: 'java',
      args: ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-cp', `${classes}:${gson}`, 'App'],
    }),
    windows: ['normal', 'splash', 'toast'],
    isHeavy: true,
  },
  tk: { command: () => python('app.py', 'tk'), windows: ['normal', 'splash', 'toast'], hasOnlyPixels: true },
};

export async function compileSwingApp() {
  const sources = ['App.java', 'Widgets.java'].map(source);
  const compiledAt = statSync(`${classes}/App.class`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (sources.every((file) => statSync(file).mtimeMs < compiledAt)) return;
  mkdirSync(classes, { recursive: true });
  await execa('javac', ['-J-XX:TieredStopAtLevel=1', '-cp', gson, '-d', classes, ...sources]);
}
