// The little that is used of this library, which has no types of its own.
declare module 'd3-flame-graph' {
  type Drawn = import('d3-hierarchy').HierarchyNode<import('../html/flame-frame.js').Frame> & { highlight?: boolean };

  interface Chart {
    (selection: unknown): void;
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

  export default function flamegraph(): Chart;
}
