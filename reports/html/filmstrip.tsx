import type { JSX } from 'preact';
import { duration } from '../../rig/base/words.js';
import type { Timing } from '../../rig/model/result.js';
import type { Assets } from './assets.js';

interface Props {
  timing: Timing;
  folder: string;
  assets: Assets;
}

/** What the window showed from the input to the effect, in the slowest sample of a measure. */
export function Filmstrip({ timing: { name, filmstrip }, folder, assets }: Props): JSX.Element | null {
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
          const [source, time] = [assets.picture(folder, picture), index === 0 ? 'before' : duration(atMs)];
          return (
            <li>
              {source ? <img src={source} alt={`${name}: ${time}`} /> : <p>Not in this page: see {picture}</p>}
              <span class="faint">{index === frames.length - 1 ? <b>{time}: drawn</b> : time}</span>
            </li>
          );
        })}
      </ol>
    </figure>
  );
}
