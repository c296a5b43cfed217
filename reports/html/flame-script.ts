import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Browser, PageElement } from './browser.js';

/** `delta` is how much a frame and its callees gained. Weights are in percent of the whole. */
export interface Frame {
  name: string;
  value: number;
  delta?: number;
  children: Frame[];
}

// The little that is used of the libraries, which ci/finish-build.js bundles.
interface Drawn {
  data: Frame;
  highlight: boolean;
  parent: Drawn | null;
  children?: Drawn[];
  ancestors(): Drawn[];
  descendants(): Drawn[];
}

interface Chart {
  width(pixels: number): Chart;
  cellHeight(pixels: number): Chart;
  inverted(rootOnTop: boolean): Chart;
  transitionDuration(milliseconds: number): Chart;
  setLabelHandler(label: (frame: Drawn) => string): Chart;
  setColorMapper(colour: (frame: Drawn) => string): Chart;
  setSearchMatch(matches: (frame: Drawn, term: string) => boolean): Chart;
  onClick(onZoom: (frame: Drawn) => void): Chart;
  search(term: string): void;
  zoomTo(frame: Drawn): void;
  update(): void;
}

interface Selection {
  datum(): Drawn;
  datum(top: Frame): Selection;
  call(chart: Chart): Selection;
  selectAll(selector: string): Selection;
  select(selector: string): Selection;
  classed(name: string, has: (frame: Drawn) => boolean): Selection;
}

interface Libraries {
  d3: { select(element: PageElement): Selection; flamegraph(): Chart };
}

/** Runs in the page, so it can use nothing from around it. */
function drawFlames(browser: Browser & Libraries): void {
  const label = ({ data: { name, value, delta } }: Drawn): string =>
    `${name}: ${value.toFixed(1)}%${delta === undefined ? '' : `, ${delta > 0 ? '+' : ''}${delta.toFixed(1)} points`}`;
  const colour = ({ data: { name, value, delta }, highlight }: Drawn): string => {
    if (highlight) return '#e0a3ff';
    if (delta === undefined) return `hsl(${18 + ((name.length * 7) % 30)} 90% 72%)`;
    return `hsl(${delta > 0 ? 4 : 212} 90% ${94 - 26 * Math.min(1, Math.abs(delta) / value)}%)`;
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

  for (const figure of browser.document.querySelectorAll('[data-frames]')) {
    const [area, field] = [figure.querySelector('.flame'), figure.querySelector('input')];
    const status = figure.querySelector('output');
    const chart = browser.d3
      .flamegraph()
      .width(area.clientWidth)
      .cellHeight(browser.matchMedia('(pointer: coarse)').matches ? 30 : 18)
      .inverted(true)
      .transitionDuration(0)
      .setLabelHandler(label)
      .setColorMapper(colour);
    chart.setSearchMatch(matches);
    const graph = browser.d3.select(area).datum(JSON.parse(figure.dataset.frames)).call(chart);
    const top = graph.datum();
    let [current, zoomed] = [top, top];
    const moveTo = (frame: Drawn): void => {
      current = frame;
      status.textContent = label(frame);
      graph
        .selectAll('g')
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
      area.querySelector('.current').scrollIntoView({ block: 'nearest' });
    });
    field.addEventListener('input', () => {
      chart.search(field.value);
      status.textContent = field.value && tallyOf(top, field.value);
    });
    figure.querySelector('button').addEventListener('click', zoomOut);
    browser.addEventListener('resize', () => chart.width(area.clientWidth).update());
  }
}

export async function flameScript(): Promise<string> {
  const libraries = await readFile(createRequire(import.meta.url).resolve('#flame-libraries'), 'utf8');
  return `${libraries}\n;(${drawFlames})(window)`;
}
