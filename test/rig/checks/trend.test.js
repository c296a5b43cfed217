import test from 'ava';
import fc from 'fast-check';
import { judgeHeapGrowth } from '../../../dist/rig/checks/memory.js';
import { trendOf } from '../../../dist/rig/checks/trend.js';

const series = (valueAt, step = 1) =>
  Array.from({ length: 100 / step }, (_, index) => ({
    cycle: step * (index + 1),
    value: 3e6 + valueAt(step * (index + 1)),
  }));
// Toolkits free in batches.
const sawtooth = (cycle, phase) => 220 * ((cycle + phase) % 32);

const shapes = {
  'a steady leak': [(cycle) => 2000 * cycle, 'sustained'],
  'a leak on every tenth cycle': [(cycle) => 40_000 * Math.floor(cycle / 10), 'sustained'],
  'a leak that starts late': [(cycle) => 8000 * Math.max(0, cycle - 75), 'late'],
  'a cache that is full after 70 cycles': [(cycle) => 12_000 * Math.min(cycle, 70), 'levelled'],
  'a cache that only slows down': [(cycle) => 3000 * cycle + 9000 * Math.min(cycle, 50), 'sustained'],
  'an array that doubles': [(cycle) => 4000 * 2 ** Math.ceil(Math.log2(cycle + 8)), 'sustained'],
  'one large allocation near the end': [(cycle) => (cycle > 88 ? 100_000 : 0), 'flat'],
  'a heap that shrinks': [(cycle) => -5000 * cycle, 'flat'],
};

for (const [name, [valueAt, shape]] of Object.entries(shapes)) {
  test(`${name} is ${shape}, at any phase of the noise and with 100 or 20 samples`, (t) => {
    for (const step of [1, 5]) {
      for (let phase = 0; phase < 32; phase += 1)
        t.is(
          trendOf(
            series((cycle) => valueAt(cycle) + sawtooth(cycle, phase), step),
            1024,
          ).shape,
          shape,
        );
    }
  });
}

test('a leak of twice a small limit is never excused by the noise', (t) => {
  for (let phase = 0; phase < 32; phase += 1) {
    t.is(
      trendOf(
        series((cycle) => 264 * cycle + sawtooth(cycle, phase)),
        128,
      ).shape,
      'sustained',
    );
    t.is(
      trendOf(
        series((cycle) => sawtooth(cycle, phase)),
        128,
      ).shape,
      'flat',
    );
  }
});

test('a few wild samples do not move the slope', (t) => {
  const spikes = fc.dictionary(fc.integer({ min: 1, max: 100 }).map(String), fc.integer({ min: -1e6, max: 1e8 }), {
    maxKeys: 10,
  });
  const property = fc.property(
    fc.integer({ min: -1000, max: 50_000 }),
    spikes,
    (slope, wild) =>
      trendOf(
        series((cycle) => slope * cycle + (wild[cycle] ?? 0)),
        1024,
      ).perCycle === slope,
  );
  t.notThrows(() => fc.assert(property, { seed: 4, numRuns: 50 }));
});

test('memory that is freed in batches adds nothing to the rate', (t) => {
  for (const lost of [0, 264]) {
    const readings = Array.from({ length: 100 }, (_, cycle) => ({
      cycle,
      value: lost * cycle + 224 * ((cycle + 6) % 32),
    }));
    t.is(trendOf(readings, 128).perCycle, lost);
  }
});

test('samples from the middle of a frame are not taken for freed batches', (t) => {
  const spikes = fc.dictionary(fc.integer({ min: 1, max: 100 }).map(String), fc.integer({ min: 2000, max: 30_000 }), {
    minKeys: 2,
    maxKeys: 3,
  });
  const property = fc.property(fc.constantFrom(0, 264), fc.nat(21), spikes, (lost, phase, wild) => {
    const readings = series((cycle) => lost * cycle + 400 * ((cycle + phase) % 22) + (wild[cycle] ?? 0));
    return Math.abs(trendOf(readings, 128).perCycle - lost) < 30;
  });
  t.notThrows(() => fc.assert(property, { seed: 4, numRuns: 100 }));
});

test('neither an allocation just before a batch is freed, nor a high first sample, changes the verdict', (t) => {
  for (const at of [29, 30, 31, 61, 62, 63])
    t.is(
      trendOf(
        series((cycle) => sawtooth(cycle, 0) + (cycle >= at ? 6000 : 0)),
        128,
      ).shape,
      'flat',
      `at ${at}`,
    );
  const leak = (cycle) => 264 * cycle + 400 * ((cycle + 28) % 49) + (cycle === 1 ? 9000 : 0);
  t.is(trendOf(series(leak), 128).shape, 'sustained');
  t.is(
    trendOf(
      series((cycle) => 20_000 * ((cycle + 35) % 37)),
      1024,
    ).perCycle,
    0,
  );
});

test('a leak that one large drop hides gives a warning, and regular batches or a drop alone give none', (t) => {
  const dropAt50 = (cycle) => (cycle > 50 ? -1e6 : 0);
  for (const step of [1, 5]) {
    const checkOf = (valueAt) => judgeHeapGrowth({ samples: series(valueAt, step) }, 1024);
    t.regex(checkOf((cycle) => 5120 * cycle + dropAt50(cycle)).reason, /rises by 5 KiB in most cycles/);
    t.falsy(checkOf((cycle) => sawtooth(cycle, 0) + dropAt50(cycle)).warning);
    t.falsy(checkOf((cycle) => 5120 * (cycle % 30)).warning);
  }
});
