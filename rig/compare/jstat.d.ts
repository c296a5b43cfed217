declare module 'jstat' {
  const jStat: {
    binomial: { cdf(successes: number, trials: number, chance: number): number };
    studentt: { inv(probability: number, degreesOfFreedom: number): number };
  };
  export default jStat;
}
