import { bisect } from 'simple-statistics';

/** The chance that |t| is under √degrees · tan(angle): Abramowitz and Stegun, 26.7.3 and 26.7.4. */
function chanceWithin(angle: number, degrees: number): number {
  const isOdd = degrees % 2 === 1;
  const cosine = Math.cos(angle);
  let term = isOdd ? cosine : 1;
  let series = 0;
  for (let power = degrees % 2; power < degrees; power += 2) {
    series += term;
    term *= (cosine ** 2 * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

/** The value that Student's t exceeds with the chance `risk`, for whole degrees of freedom and a risk under a half. */
export function criticalT(risk: number, degrees: number): number {
  const angle = bisect((tried) => chanceWithin(tried, degrees) - (1 - 2 * risk), 0, Math.PI / 2, 60, 1e-13);
  return Math.sqrt(degrees) * Math.tan(angle);
}
