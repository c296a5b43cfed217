// What a variable's name and its value say of how secret it is.
import { existsSync } from 'node:fs';

const secretWord =
  /^(pass|pwd?|pin|otp|auth|(api|access|private|secret|licen[cs]e)?key|\w*(passw(or)?d|passphrase|passcode|secret|token|credential|cookie))s?$/;

/** Such as `API_KEY`, `vars.password2` or `accessToken`, but not `KEYBOARD`. */
export const namesSecret = (name: string): boolean =>
  name.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/).some((word) => secretWord.test(word.toLowerCase()));

/** A token may start with a slash too. */
export const isPath = (value: string): boolean => existsSync(/^\/[\w.-]+(?=[/:]|$)/.exec(value)?.[0] ?? '');

export const isPlainWord = (value: string): boolean => /^([A-Za-z]{1,11}|[\d.]{1,11})$/.test(value);

const shortestOddPart = 8;
const longestWord = 20;

function isOdd(part: string): boolean {
  if (part.length < shortestOddPart) return false;
  if (/^\d+$/.test(part)) return !isPlainWord(part);
  const words = part.split(/(?<=[a-z])(?=[A-Z])/);
  return !words.every(
    (word) => word.length <= longestWord && /^([A-Za-z][a-z]{2,}|[A-Z]{3,}|My|No|[IO]n|To|Of|Up|I[ds])$/.test(word),
  );
}

/** Whether it has a long part that is neither words nor a number. */
export const looksSecret = (value: string): boolean =>
  !isPath(value) && value.split(/[ /._:;,=+@'\P{ASCII}-]+/u).some((part) => isOdd(part.replace(/^\W+|\W+$/g, '')));
