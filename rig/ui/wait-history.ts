const confirmationsNeeded = 2;
const waitsKept = 16;
const leastPatience = { prompt: 4, sparing: 100 };

/** How one wait of one step has gone in earlier cycles. */
export class WaitHistory {
  /** How many searches in a row have found nothing that the cache did not have. */
  private agreed = 0;
  /** How long the latest waits took that a cached element ended. */
  private waits: number[] = [];

  get isReliable(): boolean {
    return this.agreed >= confirmationsNeeded;
  }

  /**
   * How long to watch only the cached elements. A search that starts later adds that much to the time of an element
   * that is new, and one that starts sooner costs the app work, which a tool would record.
   */
  patience(sparesApp: boolean): number {
    const [longest, next = longest] = this.waits.toSorted((a, b) => b - a);
    if (longest === undefined || next === undefined) return sparesApp && this.agreed > 0 ? leastPatience.sparing : 0;
    return sparesApp ? Math.max(leastPatience.sparing, 3 * longest) : Math.max(leastPatience.prompt, 1.25 * next);
  }

  noteWait(elapsed: number): void {
    this.waits = [...this.waits.slice(1 - waitsKept), elapsed];
  }

  noteSearch(agrees: boolean): void {
    this.agreed = agrees ? this.agreed + 1 : 0;
    if (!agrees) this.waits = [];
  }
}
