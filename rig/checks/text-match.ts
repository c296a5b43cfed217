import { search } from '../base/patterns.js';
import { intersect, type Rect } from '../model/geometry.js';
import { likelyCharacters, plain, type ReadCharacter, type TextLine } from '../model/reading.js';
import { expand, patternOf, type TextTest, type Variables } from '../model/text.js';
import { spaced, tokensIn } from '../model/tokens.js';
import {
  enough,
  findsAcross,
  isIllegible,
  loosePattern,
  masked,
  misreadingsIn,
  otherReadings,
  plainPattern,
  resembles,
  runsOn,
  sure,
} from './misreadings.js';

export interface TextFind {
  bounds: Rect;
  line: TextLine;
  /** `nearly`: it may be the text, misread. `split`: it goes on in another line. `illegible`: it may be any text. */
  doubt?: 'nearly' | 'split' | 'illegible';
}

/** Gives each start and end of what it finds in a text. */
type Search = (text: string) => [number, number][];

interface Stretch {
  bounds: Rect;
  characters: ReadCharacter[];
  neighbours: (ReadCharacter | undefined)[];
}

function searchFor(pattern: RegExp): Search {
  const all = new RegExp(pattern, `${pattern.flags}g`);
  return (text) => {
    const found: [number, number][] = [];
    for (let match = search(all, text); match; match = search(all, text)) {
      if (match[0] === '') all.lastIndex += 1;
      else found.push([match.index, all.lastIndex]);
    }
    return found;
  };
}

/** What a search finds among some characters of a line, when they are written as `write` says. */
function stretchesOf(
  { bounds }: TextLine,
  characters: readonly ReadCharacter[],
  find: Search,
  write = ({ text }: ReadCharacter): string => plain(text),
): Stretch[] {
  const texts = characters.map(write);
  const owners = texts.flatMap((text, index) => Array<number>(text.length).fill(index));
  return find(texts.join('')).map(([start, end]) => {
    const [first = 0, last = 0] = [owners[start], owners[end - 1]];
    const [from = 0, to = 0] = [characters[first]?.from, characters[last]?.to];
    return {
      bounds: { ...bounds, x: bounds.x + from, width: Math.max(1, to - from) },
      characters: characters.slice(first, last + 1),
      neighbours: [characters[first - 1], characters[last + 1]],
    };
  });
}

/** Its neighbours count too, since they say where a word ends. */
const isWellRead = ({ characters, neighbours }: Stretch): boolean =>
  characters.every(({ text, confidence }) => text === ' ' || confidence >= enough) &&
  neighbours.every((one) => !one || one.confidence >= (one.text === ' ' ? sure : enough));

/** Where lines have a text, as `text` would match it, and where they may have it. */
export function findText(test: TextTest, lines: readonly TextLine[], variables: Variables): TextFind[] {
  const wanted = 'literal' in test ? plain(spaced(expand(test.literal, variables))) : '';
  const pattern = 'literal' in test ? undefined : plainPattern(patternOf(test, variables));
  const find: Search = pattern ? searchFor(pattern) : (text) => tokensIn(text, wanted);
  const findAlike = pattern && searchFor(loosePattern(pattern));
  return lines.flatMap((line): TextFind[] => {
    const finds: TextFind[] = [];
    const add = (bounds: Rect, doubt: TextFind['doubt']): void => {
      if (!finds.some((one) => intersect(one.bounds, bounds))) finds.push({ bounds, line, doubt });
    };
    const likely = likelyCharacters(line);
    const twins = likely.some(({ twin }) => twin) ? likely.map((one) => ({ ...one, text: one.twin ?? one.text })) : [];
    for (const stretch of [likely, twins].flatMap((characters) => stretchesOf(line, characters, find)))
      add(stretch.bounds, isWellRead(stretch) ? undefined : 'nearly');
    const nearly = wanted
      ? stretchesOf(line, line.characters, (text) => misreadingsIn(text, wanted), masked).filter(({ characters }) =>
          resembles(wanted, characters),
        )
      : otherReadings(line).flatMap((other) => stretchesOf(line, other, find));
    for (const { bounds } of nearly) add(bounds, 'nearly');
    for (const { bounds } of findAlike ? stretchesOf(line, likely, findAlike) : []) add(bounds, 'nearly');
    if (pattern ? finds.length === 0 && findsAcross(find, line, lines) : runsOn(wanted, line, lines))
      finds.push({ bounds: line.bounds, line, doubt: 'split' });
    if (finds.length === 0 && isIllegible(line, wanted.length))
      finds.push({ bounds: line.bounds, line, doubt: 'illegible' });
    return finds;
  });
}
