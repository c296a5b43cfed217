/** `delta` is how much a frame and its callees gained, and 0 within the noise. Weights are in percent of the whole. */
export interface Frame {
  name: string;
  value: number;
  delta?: number;
  children: Frame[];
}
