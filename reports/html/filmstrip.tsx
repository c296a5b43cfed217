import type { JSX } from 'preact';
import { duration } from '../../rig/base/words.js';
import type { Timing } from '../../rig/model/metrics-file.js';
import { Picture } from './parts.js';

/** What the window showed from the input to the effect, in the slowest sample of a measure. */
export function Filmstrip({
  timing: { name, filmstrip },
  folder,
}: {
  timing: Timing;
  folder: string;
}): JSX.Element | null {
  if (!filmstrip) return null;
  const { launch, cycle, frames } = filmstrip;
  const when = [launch && `launch ${launch}`, cycle && `cycle ${cycle}`].filter(Boolean).join(', ');
  return (
    <figure class="filmstrip">
      <figcaption>
        <b>{name}</b> at its slowest{when && `, in ${when}`}
      </figcaption>
      <ol>
        {frames.map(({ atMs, picture }, index) => {
          const time = index === 0 ? 'before' : duration(atMs);
          return (
            <li>
              <Picture folder={folder} file={picture} alt={`${name}: ${time}`} />
              <span class="faint">{index === frames.length - 1 ? <b>{time}: drawn</b> : time}</span>
            </li>
          );
        })}
      </ol>
    </figure>
  );
}
