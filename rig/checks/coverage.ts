/** A gap between two answers that a healthy app and a busy host can make. */
const usualGap = 500;

/** How much of a stretch of time the rig has watched. Time without an answer shows nothing, so it does not count. */
export class Coverage {
  private watched = 0;
  private quickestLook = Infinity;
  private lastAnswer?: number;
  private longestGap = { inSpan: 0, whole: 0 };

  /** With `isFirstContact`, the wait for the first answer is the app's start, and not a gap. */
  constructor(
    private readonly span: number,
    private start: number,
    private readonly isFirstContact: boolean,
  ) {}

  add(askedAt: number, answeredAt: number, followsRefusal: boolean): void {
    if (this.lastAnswer === undefined && this.isFirstContact) this.start = answeredAt;
    const since = this.lastAnswer ?? this.start;
    const [whole, inSpan] = [answeredAt - since, Math.min(answeredAt, this.start + this.span) - since];
    this.quickestLook = Math.min(this.quickestLook, answeredAt - askedAt);
    if (inSpan > this.longestGap.inSpan) this.longestGap = { inSpan, whole };
    if (this.lastAnswer !== undefined && !followsRefusal) this.watched += Math.min(whole, this.tolerated);
    this.lastAnswer = answeredAt;
  }

  get isComplete(): boolean {
    return this.watched >= this.span;
  }

  /** The longest time without an answer, if that is more than a look takes. `isMost` if it took most of the span. */
  get gap(): { length: number; isMost: boolean } | undefined {
    const { inSpan, whole } = this.longestGap;
    if (whole <= this.tolerated) return undefined;
    return { length: whole, isMost: inSpan >= usualGap && inSpan > this.span / 2 };
  }

  private get tolerated(): number {
    return Math.max(usualGap, 4 * this.quickestLook);
  }
}
