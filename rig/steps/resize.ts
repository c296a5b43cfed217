import { now } from '../base/clock.js';
import { failed } from '../base/fault.js';
import { quote } from '../base/words.js';
import { type Size, union } from '../model/geometry.js';
import type { AppWindow } from '../model/windows.js';
import { pixels } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import { describeWindow } from '../ui/describe.js';
import { fixedDrawing } from '../ui/drawing.js';
import { inputStep } from './define.js';
import type { Witness } from './posted.js';

const size: Reads<string | Size, Size> = values.byShape<Size>((value) =>
  typeof value === 'string'
    ? values
        .scalar((typed): unknown => {
          const [, width, height] = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(typed) ?? [];
          if (width === undefined) throw new Error(`${quote(typed)} is not a size. Write it like 800x600.`);
          return { width, height };
        })
        .pipe(size)
    : values.fields({ width: pixels, height: pixels }),
);

export const resize = inputStep({
  kind: 'resize',
  keys: { resize: size },
  help: { resize: 'A size such as 800x600' },
  example: '{ width: 800, height: 600 }, or a size such as 800x600',
  starts: 'resize requested',
  ends: () => 'window has the new size',
  isDrawn: true,
  describe: ({ resize: { width, height } }) => `Resizing to ${width}×${height}`,
  async prepare({ resize: wanted }, { scene, deadline, scope, send }) {
    const { driver } = scene;
    const window = await scene.windowOf(scope, deadline);
    const title = quote(window.title);
    const fits = ({ bounds }: AppWindow): boolean => bounds.width === wanted.width && bounds.height === wanted.height;
    if (fits(window)) throw failed(`${describeWindow(window)} has that size already, so a resize would show nothing.`);
    const sizeInApp = async (): Promise<string> => JSON.stringify(await driver.accessibility.sizeKnownToApp(window));
    const before = await scene.until(
      deadline,
      { goal: `the size of ${title}`, unmet: `${title} did not tell its size` },
      sizeInApp,
    );
    const wording = {
      goal: `${title} to have the new size`,
      unmet: `${title} did not become ${wanted.width}×${wanted.height}`,
    };
    const witness: Witness = (within) =>
      scene.until(within, wording, async () => {
        const noticed = (await sizeInApp()) !== before;
        const windows = await driver.windows.list();
        return noticed && windows.some((other) => other.id === window.id && fits(other)) && now();
      });
    const place = union(window.bounds, { ...window.bounds, ...wanted });
    const drawing = fixedDrawing({ ...window, bounds: place }, `The new size of ${title}`, place);
    return async () => ({ postedAt: await send(() => driver.input.resize(window, wanted)), witness, drawing });
  },
});
