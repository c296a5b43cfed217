/** `delta` is how much a frame and its callees gained. Weights are in percent of the whole. */
export interface Frame {
  name: string;
  value: number;
  delta?: number;
  children: Frame[];
}
