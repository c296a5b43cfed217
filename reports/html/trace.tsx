import type { JSX } from 'preact';
import { callLogLines } from '../../rig/base/call-log.js';
import { count, duration } from '../../rig/base/words.js';
import type { TracedStep, TraceFile } from '../../rig/model/trace.js';
import { usePage } from './context.js';
import { percent } from './plot.js';
import { Shots, sharedPictures } from './trace-pictures.js';
import { Tree } from './trace-tree.js';

/** In percent. A bar that is narrower could not be seen. */
const leastWidth = 0.8;

const partOf = ({ cycle, line }: TracedStep): string => (cycle ? `cycle ${cycle}` : line === undefined ? '' : 'setup');

/** One tab a step, with its place in time as a bar. */
function Timeline({ steps, id }: { steps: TraceFile['steps']; id: string }): JSX.Element {
  const start = steps[0]?.startMs ?? 0;
  const span = Math.max(1, ...steps.map(({ startMs, durationMs }) => startMs + durationMs - start));
  const share = (milliseconds: number): number => ((100 - leastWidth) * milliseconds) / span;
  return (
    <div class="steps" role="tablist" aria-orientation="vertical" aria-label="Steps">
      {steps.map((step, index) => (
        <button
          type="button"
          role="tab"
          id={`${id}-tab${index}`}
          aria-controls={`${id}-step${index}`}
          aria-selected={index === steps.length - 1}
          class={step.completed ? 'passed' : 'failed'}
          style={{ order: index }}
        >
          <span class="mark" role="img" aria-label={step.completed ? 'completed' : 'did not complete'}>
            {step.completed ? '✓' : '✗'}
          </span>
          <code>{step.action}</code>
          <span class="faint">{partOf(step)}</span>
          <svg aria-hidden="true">
            <rect
              x={percent(share(step.startMs - start))}
              width={percent(leastWidth + share(step.durationMs))}
              height="100%"
            />
          </svg>
          <span class="faint number">{duration(step.durationMs)}</span>
        </button>
      ))}
    </div>
  );
}

interface Props {
  file: string;
  title: string;
  folder: string;
  isOpen?: boolean;
}

/** Without its script, it shows every step's panel. */
export function Trace({ file, title, folder, isOpen }: Props): JSX.Element | null {
  const { assets } = usePage();
  const trace = assets.trace(folder, file);
  if (!trace) return null;
  if ('why' in trace) return <p class="faint">{trace.why}</p>;
  const { steps, earlierSteps, tree } = trace;
  const id = assets.newId();
  const pictures = sharedPictures(steps, folder, assets);
  const extent = earlierSteps > 0 ? `the last ${steps.length} of ` : '';
  return (
    <details class="trace" open={isOpen}>
      <summary>
        {title}: {extent}
        {count(earlierSteps + steps.length, 'step')}
      </summary>
      {pictures.definitions}
      <div class="timeline">
        <Timeline steps={steps} id={id} />
        {steps.map((step, index) => (
          <div role="tabpanel" id={`${id}-step${index}`} aria-labelledby={`${id}-tab${index}`} style={{ order: index }}>
            <h4>
              <code>{step.action}</code>{' '}
              {step.line !== undefined && (
                <span class="faint">
                  {step.file ? `${step.file}:` : 'line '}
                  {step.line}
                </span>
              )}
            </h4>
            <Shots step={step} ids={pictures.ids} />
            {step.callLog.length > 0 && <pre>{callLogLines(step.callLog).join('\n')}</pre>}
          </div>
        ))}
      </div>
      {tree && <Tree tree={tree} />}
    </details>
  );
}
