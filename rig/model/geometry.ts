export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point, Size {}

export const centreOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

export interface Size {
  width: number;
  height: number;
}
