import fc from 'fast-check';

const word = fc.stringMatching(/^Zq[A-Za-z0-9]{3}[0-9][A-Za-z0-9]{4,50}$/, { size: 'max' });
const sign = fc.constantFrom('"', '\\', '\n', '\r\n', '…', "'", '\\"', '.', '  ', '<&>', '%', '|`', 'é');

/** Random words, with signs between them that some output escapes. */
export const secretTexts = fc
  .tuple(word, fc.array(fc.tuple(sign, word), { minLength: 1, maxLength: 3 }))
  .map((parts) => parts.flat(2).join(''));

/** What an app may make of a text. */
export const alterations = {
  whole: String,
  upper: (text) => text.toUpperCase(),
  json: JSON.stringify,
  url: encodeURIComponent,
  base64: (text) => Buffer.from(text).toString('base64'),
  header: (text) => Buffer.from(`:${text}`).toString('base64url'),
  start: (text) => `${text.slice(0, 9)}...`,
  end: (text) => text.slice(-10),
  wrapped: (text) => text.replace(/.{7}/gs, '$&\n'),
  collapsed: (text) => text.replace(/\s+/g, ' '),
};

/** The runs of letters and digits in a secret that an output has too. Shorter ones would be there by chance. */
export function partsIn(output, secret, length = 5) {
  const parts = secret.matchAll(new RegExp(`(?=([A-Za-z0-9]{${length}}))`, 'g'));
  return [...new Set([...parts].map(([, part]) => part))].filter((part) => output.includes(part));
}
