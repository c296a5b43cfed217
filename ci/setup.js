// Makes a fresh clone ready for `run`, `demo`, `test`, `slow` or `bench`. It runs before `npm ci`, so it uses only Node itself.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { release } from 'node:os';
import { fileURLToPath } from 'node:url';
import { fresh, inCi, known } from '../bench/survey/apps.js';

const root = fileURLToPath(new URL('..', import.meta.url));

const desktop = ['xvfb', 'xkb-data', 'dbus', 'at-spi2-core', 'fonts-dejavu-core'];
const demo = [...desktop, 'gcc', 'make', 'pkg-config', 'libgtk-3-dev'];
const apps = ['mousepad', 'featherpad', 'gnome-calculator', 'gnome-text-editor', 'gnome-clocks', 'adwaita-icon-theme'];
const isUbuntu = existsSync('/etc/os-release') && /^ID(_LIKE)?=.*ubuntu/m.test(readFileSync('/etc/os-release', 'utf8'));
const perf = isUbuntu ? `linux-tools-${release()}` : 'linux-perf';
// Ubuntu has Chromium only as a snap, so there the tests use Google Chrome.
const browser = isUbuntu ? [] : ['chromium'];
// Firefox too is only a snap there. Slint loads the last of these as it starts.
const toolkits = [...(isUbuntu ? [] : ['firefox-esr']), 'default-jdk', 'libatk-wrapper-java-jni', 'libxkbcommon-x11-0'];
const labels = ['python3-gi', 'python3-pyqt5', 'tk', 'fonts-cantarell', 'fonts-liberation'];
const generatedApps = ['python3-gi-cairo', 'gir1.2-gtk-3.0', 'gir1.2-gtk-4.0', 'python3-tk', 'libgoogle-gson-java'];
const initApps = ['geany', 'keepassxc', 'thunar', 'libreoffice-writer', 'libreoffice-gtk3', 'jedit'];
const survey = ['gir1.2-atspi-2.0', 'libgail-common', 'libatk-adaptor', 'iproute2'];
// Debian's Qt Quick Controls does not depend on the modules that it imports.
const qtQuick = ['qml', 'qml-module-qtquick2', 'qml-module-qtquick-window2', 'qml-module-qtquick-controls2'];
const recording = ['xserver-xephyr', 'xdotool'];
const debianPackages = {
  run: desktop,
  demo,
  test: [
    ...demo,
    ...apps,
    'libgtk-4-bin',
    'python3-pyqt5',
    'python3-pyqt6',
    'qt6-qpa-plugins',
    perf,
    'heaptrack',
    'tk',
    'g++',
    ...recording,
    ...browser,
  ],
  bench: [...demo, ...apps, perf, ...browser, 'meld', 'python3-dogtail', 'gir1.2-gtk-3.0', ...labels, ...recording],
};
// The examples that need large packages run only from these two.
debianPackages.slow = [
  ...debianPackages.test,
  ...toolkits,
  ...generatedApps,
  ...survey,
  ...inCi,
  ...qtQuick,
  'yelp',
  'x11-xkb-utils',
];
debianPackages.bench.push(...toolkits, ...generatedApps, 'python3-pyqt6', 'qt6-qpa-plugins', ...initApps);
debianPackages.bench.push(...survey, ...[...known, ...fresh].flatMap(({ name, needs = [] }) => [name, ...needs]));

function stop(message) {
  console.error(message);
  process.exit(2);
}

function run(...command) {
  const { status, error } = spawnSync(command[0], command.slice(1), { cwd: root, stdio: 'inherit' });
  if (status !== 0) stop(`Set-up stopped at: ${command.join(' ')}${error ? `\n${error.message}` : ''}`);
}

function installNpmPackages() {
  const changedAt = (file) => statSync(root + file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json')) return;
  run('npm', 'ci', '--include=dev', '--no-audit', '--no-fund');
}

function installSlint() {
  const folder = 'examples/toolkits/slint';
  if (existsSync(`${root}${folder}/node_modules/slint-ui`)) return;
  run('npm', 'install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error');
}

function installSystemPackages(wanted) {
  const query = spawnSync('dpkg-query', ['--show', '--showformat=${Package} ${db:Status-Status}\n', ...wanted], {
    encoding: 'utf8',
  });
  if (query.error) {
    console.error(`This is not Debian or Ubuntu, so nothing is installed. There it would need: ${wanted.join(' ')}`);
    return;
  }
  const installed = query.stdout.split('\n');
  const missing = wanted.filter((name) => !installed.includes(`${name} installed`));
  if (missing.length === 0) return;
  console.error(`Installing system packages with apt-get: ${missing.join(' ')}`);
  const apt = [...(process.getuid() === 0 ? [] : ['sudo']), 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  run(...apt, 'update');
  run(...apt, 'install', '--yes', '--no-install-recommends', ...missing);
}

const purpose = process.argv[2];
if (!Object.hasOwn(debianPackages, purpose)) stop(`Usage: node ci/setup.js ${Object.keys(debianPackages).join('|')}`);
installNpmPackages();
if (process.platform === 'linux') installSystemPackages(debianPackages[purpose]);
if (process.platform === 'linux' && ['slow', 'bench'].includes(purpose)) installSlint();
run('npm', 'run', '--silent', 'build');
if (purpose !== 'run') run('make', '--silent', '-C', 'examples/control');
if (['test', 'slow'].includes(purpose) && process.platform === 'linux')
  run('make', '--silent', '-C', 'test/simulated-mac');
