/** What `--help` shows for each command. */
export const examples: Record<string, string[]> = {
  apprig: [
    'init build/Notes.app',
    'run apprig.yaml',
    'compare apprig.yaml --before old/Notes.app --after new/Notes.app',
  ],
  run: [
    'run apprig.yaml',
    'run apprig.yaml --scenario search --calibrate',
    'run apprig.yaml --watch',
    'run apprig.yaml --jobs 4 --shard 2/5',
    'run apprig.yaml --app dist/Notes.app --expect revision=3f2a9c1',
  ],
  compare: [
    'compare apprig.yaml --before old/Notes.app --after new/Notes.app --threshold 5%',
    'compare runs/monday runs/tuesday',
  ],
  init: [
    'init build/Notes.app --authorize-desktop',
    'init mousepad --out mousepad.yaml',
    'init build/notes -- --no-update',
  ],
  inspect: ['inspect mousepad', 'inspect apprig.yaml --scenario search --step 1'],
  record: [
    'record mousepad',
    'record build/Notes.app --out search.ts --authorize-desktop',
    'record apprig.yaml --scenario search',
  ],
  check: ['check apprig.yaml'],
  verify: ['verify apprig.yaml --expect revision=3f2a9c1'],
  read: ['read heap heap.txt', 'read xctrace time-profile.xml --json'],
  doctor: ['doctor', 'doctor --authorize-desktop --request'],
  selftest: ['selftest', 'selftest --only heap --only cpu', 'selftest --bundle selftest.json'],
  report: ['report shards/* --out merged'],
  clean: ['clean', 'clean apprig-runs --keep 10 --apply'],
};
