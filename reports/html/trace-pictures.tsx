import type { JSX } from 'preact';
import { duration } from '../../rig/base/words.js';
import { inflate } from '../../rig/model/geometry.js';
import type { TracedPicture, TracedStep } from '../../rig/model/trace.js';
import type { Assets } from './assets.js';

/** The id of each picture that is in the page, by its file. */
type Ids = ReadonlyMap<string, string>;

/** One step's picture is often the next one's too, so the page holds each once and refers to it. */
export function sharedPictures(
  steps: readonly TracedStep[],
  folder: string,
  assets: Assets,
): { definitions: JSX.Element; ids: Ids } {
  const ids = new Map<string, string>();
  const images = steps
    .flatMap(({ before, after }) => [before, after])
    .flatMap((shot) => {
      if (!shot || 'why' in shot || ids.has(shot.picture)) return [];
      const source = assets.picture(folder, shot.picture);
      if (!source) return [];
      ids.set(shot.picture, assets.newId());
      return [<image id={ids.get(shot.picture)} href={source} width={shot.width} height={shot.height} />];
    });
  const definitions = (
    <svg class="definitions" aria-hidden="true">
      <defs>{images}</defs>
    </svg>
  );
  return { definitions, ids };
}

function Picture({ shot, label, ids }: { shot: TracedPicture; label: string; ids: Ids }): JSX.Element {
  const { picture, width, height, targets } = shot;
  if (!ids.has(picture)) return <p>Not in this page: see {picture}</p>;
  return (
    <svg role="img" aria-label={label} viewBox={`0 0 ${width} ${height}`} style={{ maxWidth: `${width}px` }}>
      <use href={`#${ids.get(picture)}`} />
      {targets.map((target) =>
        target.width > 0 ? (
          <rect class="target" {...inflate(target, 2)} />
        ) : (
          <circle class="target" cx={target.x} cy={target.y} r="5" />
        ),
      )}
    </svg>
  );
}

export function Shots({ step: { before, after, completed }, ids }: { step: TracedStep; ids: Ids }): JSX.Element {
  const sides = [
    ['Before the input', before],
    [completed ? 'After the step' : 'At the failure', after],
  ] as const;
  return (
    <div class="shots">
      {sides.map(
        ([label, shot]) =>
          shot && (
            <figure>
              {'why' in shot ? <p>No picture. {shot.why}</p> : <Picture shot={shot} label={label} ids={ids} />}
              <figcaption class="faint">
                {label}
                {'atMs' in shot &&
                  `, at ${duration(shot.atMs)}${shot.targets.length > 0 ? ', with the target marked' : ''}`}
              </figcaption>
            </figure>
          ),
      )}
    </div>
  );
}
