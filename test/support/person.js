// Plays a person at a desktop: xdotool moves the pointer and types on a display, where `record` shows the app.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { eventually } from './sandbox.js';

/** How long a person looks at the result before going on. */
const glance = 800;

/** Starts a display that stands for the user's own. It is as large as the rig's, so points are the same on both. */
export async function usersDisplay(t) {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1920x1080x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  t.teardown(() => server.kill() && once(server, 'exit'));
  const [number] = await once(server.stdout, 'data');
  return `:${String(number).trim()}`;
}

function personAt(DISPLAY) {
  const act = async (...args) => {
    await promisify(execFile)('xdotool', args.map(String), { env: { PATH: process.env.PATH, DISPLAY } });
    await sleep(glance);
  };
  const moveTo = ([x, y]) => ['mousemove', x, y, 'sleep', 0.1];
  const click = (button) => ['mousedown', button, 'sleep', 0.05, 'mouseup', button];
  return {
    press: (...keys) => act('key', '--delay', 80, ...keys),
    type: (text) => act('type', '--delay', 50, text),
    click: (point) => act(...moveTo(point), ...click(1)),
    rightClick: (point) => act(...moveTo(point), ...click(3)),
    doubleClick: (point) => act(...moveTo(point), ...click(1), 'sleep', 0.08, ...click(1)),
    middleClick: (point) => act(...moveTo(point), ...click(2)),
    longClick: (point) => act(...moveTo(point), 'mousedown', 1, 'sleep', 0.9, 'mouseup', 1),
    hold: (key) => act('keydown', key, 'sleep', 1.5, 'keyup', key),
    drag(from, ...corners) {
      const way = corners.flatMap((to, index) =>
        [0.25, 0.5, 0.75, 1].map((part) =>
          (corners[index - 1] ?? from).map((start, axis) => start + part * (to[axis] - start)),
        ),
      );
      return act(...moveTo(from), 'mousedown', 1, ...way.flatMap(moveTo), 'sleep', 0.3, 'mouseup', 1);
    },
    scroll: (point, notches) => act(...moveTo(point), 'click', '--repeat', notches, '--delay', 30, 5),
    wait: sleep,
    closeDisplay: () => act('search', '--name', 'apprig', 'windowkill'),
  };
}

/** Runs `apprig record` while `play` uses the app, and ends it with Ctrl-C unless the app `quits`. */
export async function record(t, box, { args, play, quits = false, flags = [], file = 'recorded.yaml' }) {
  const DISPLAY = await usersDisplay(t);
  const command = ['record', '--json', '--out', file, ...flags, '--', ...args];
  const { child, output, done } = box.command(command, { env: { DISPLAY } });
  t.teardown(() => child.kill() && done);
  await eventually('the recording', () => output.stderr.includes('Recording.') || child.exitCode !== null);
  if (child.exitCode !== null) throw new Error(output.stderr);
  await play(personAt(DISPLAY), DISPLAY);
  if (!quits) child.kill('SIGINT');
  const ending = await done;
  const written = () => readFileSync(box.path(file), 'utf8');
  return { ...JSON.parse(ending.stdout), ...ending, file: box.path(file), written };
}
