/** The fewest samples from which each statistic means something. */
export const samplesNeeded = { p50: 1, p95: 20, p99: 100, max: 1 } as const;

export type Statistic = keyof typeof samplesNeeded;
export type Summary = Record<Statistic, number | null>;

const percents: Record<Statistic, number> = { p50: 50, p95: 95, p99: 99, max: 100 };

/** Nearest-rank percentiles: each is a sample that was really observed. Library quantiles interpolate. */
export function summarise(samples: readonly number[]): Summary {
  const sorted = Float64Array.from(samples).sort();
  const at = (statistic: Statistic): number | null =>
    sorted.length < samplesNeeded[statistic]
      ? null
      : (sorted[Math.ceil((percents[statistic] * sorted.length) / 100) - 1] ?? null);
  return { p50: at('p50'), p95: at('p95'), p99: at('p99'), max: at('max') };
}
