import flamegraph, { type Drawn } from 'd3-flame-graph';
import { select } from 'd3-selection';
import { part, parts } from './page.js';

const changeOf = (delta: number): string =>
  delta === 0 ? 'no clear change' : `${delta > 0 ? '+' : ''}${delta.toFixed(1)} points`;
const label = ({ data: { name, value, delta } }: Drawn): string =>
  `${name}: ${value.toFixed(1)}%${delta === undefined ? '' : `, ${changeOf(delta)}`}`;
const colour = ({ data: { name, value, delta }, highlight }: Drawn): string => {
  if (highlight) return '#e0a3ff';
  if (delta === undefined) return `hsl(${18 + ((name.length * 7) % 30)} 90% 72%)`;
  if (delta === 0) return 'hsl(0 0% 86%)';
  return `hsl(${delta > 0 ? 4 : 212} 90% ${86 - 18 * Math.min(1, Math.abs(delta) / value)}%)`;
};
const matches = ({ data }: Drawn, term: string): boolean =>
  term !== '' && data.name.toLowerCase().includes(term.toLowerCase());
const tallyOf = (top: Drawn, term: string): string => {
  const found = top.descendants().filter((frame) => matches(frame, term));
  // A match's time holds that of the matches under it.
  const outermost = found.filter(({ parent }) => !parent?.ancestors().some((frame) => matches(frame, term)));
  const share = outermost.reduce((sum, { data }) => sum + data.value, 0);
  return `${found.length} ${found.length === 1 ? 'match' : 'matches'}, with ${share.toFixed(1)}% of the time`;
};
const neighbourOf = (frame: Drawn, key: string): Drawn | null | undefined => {
  const siblings = frame.parent?.children ?? [];
  const at = siblings.indexOf(frame);
  const [ArrowLeft, ArrowRight] = [siblings[at - 1], siblings[at + 1]];
  return { ArrowUp: frame.parent, ArrowDown: frame.children?.[0], ArrowLeft, ArrowRight }[key];
};

for (const figure of parts(document, '[data-frames]')) {
  const [area, field] = [part(figure, '.flame'), part<HTMLInputElement>(figure, 'input')];
  const status = part(figure, 'output');
  const chart = flamegraph()
    .width(area.clientWidth)
    .cellHeight(matchMedia('(pointer: coarse)').matches ? 30 : 18)
    .inverted(true)
    .transitionDuration(0)
    .setLabelHandler(label)
    .setColorMapper(colour);
  chart.setSearchMatch(matches);
  const graph = select(area)
    .datum<Drawn>(JSON.parse(figure.dataset.frames ?? ''))
    .call(chart);
  const top = graph.datum();
  let [current, zoomed] = [top, top];
  const moveTo = (frame: Drawn): void => {
    current = frame;
    status.textContent = label(frame);
    graph
      .selectAll<SVGGElement, Drawn>('g')
      .select('rect')
      .classed('current', (one) => one === frame);
  };
  chart.onClick((frame) => {
    zoomed = frame;
    moveTo(frame);
  });
  const zoomOut = (): void => {
    chart.zoomTo(top);
    // Further down, the whole graph may have next to nothing.
    area.scrollTop = 0;
  };
  area.addEventListener('focus', () => moveTo(current));
  area.addEventListener('keydown', (event) => {
    if (!/^(Arrow|Enter|Escape)/.test(event.key)) return;
    event.preventDefault();
    const next = neighbourOf(current, event.key) ?? current;
    const isHidden = !next.ancestors().includes(zoomed) && !zoomed.ancestors().includes(next);
    if (event.key === 'Escape') zoomOut();
    else if (event.key === 'Enter' || isHidden) chart.zoomTo(next);
    else moveTo(next);
    part(area, '.current').scrollIntoView({ block: 'nearest' });
  });
  field.addEventListener('input', () => {
    chart.search(field.value);
    status.textContent = field.value && tallyOf(top, field.value);
  });
  part(figure, 'button').addEventListener('click', zoomOut);
  addEventListener('resize', () => chart.width(area.clientWidth).update());
}
