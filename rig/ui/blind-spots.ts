// The tree shows that something is absent only where it accounts for what is drawn.

import { LRUCache } from 'lru-cache';
import { mapInBatches } from '../base/batches.js';
import { Deadline } from '../base/deadline.js';
import { unlessUnanswerable } from '../base/fault.js';
import { getOrInsert } from '../base/maps.js';
import { isIllegible, mayRead } from '../checks/misreadings.js';
import { type Word, wordsIn } from '../checks/text-like.js';
import { isContainer, type PlacedNode, textsOf, type UntoldWord, untoldWords } from '../checks/untold-words.js';
import { centreOf, holds, inflate, intersect, isEmpty, moved, type Rect, scaled } from '../model/geometry.js';
import { crop, fingerprintOf, type Image } from '../model/image.js';
import { type TextLine, textOf } from '../model/reading.js';
import { drawnTextOf, type ElementSelector } from '../model/selectors.js';
import type { TextTest } from '../model/text.js';
import { containsTokens } from '../model/tokens.js';
import type { AppWindow } from '../model/windows.js';
import { describePlace } from './pixel-words.js';
import type { Scene, Scope } from './scene.js';
import { ownPartOf } from './title-bar.js';
import { walkWindow } from './tree.js';
import type { Picture } from './window-pictures.js';

const leastLimit = 30_000;
/** Toolkits give such a coordinate to what has no place. */
const nowhere = 2 ** 30;
const leastLetters = 3;

/** A window in which words are drawn that have not been accounted for yet. */
interface Survey {
  picture: Picture;
  /** Those that lie where the selector looks. */
  words: Word[];
  nodes: PlacedNode[];
  keys: string[];
}

export interface Accounting {
  /** Whether the tree was read anew. It may have gained a match since it was searched. */
  hasWalked: boolean;
  /** Why a match may be drawn that the tree does not have. */
  doubt?: string;
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Looks for text on screen of which the app tells accessibility nothing, as in a canvas. */
export class BlindSpots {
  private readonly words = new WeakMap<Image, Word[]>();
  /** Each word that is known to be no match for a selector, by its place and its pixels. */
  private readonly cleared = new LRUCache<string, true>({ max: 20_000 });

  constructor(private readonly scene: Scene) {}

  /** For a selector that has no match in the tree. It asks the app only if new words are drawn. */
  account(selector: ElementSelector, scope: Scope, deadline: Deadline): Promise<Accounting> {
    const unmet = 'The rig could not compare the accessibility tree with what is drawn';
    return this.scene.stopwatch.offClock('search', async () => {
      const surveys = await Deadline.within(Math.max(deadline.limit, leastLimit), deadline.signal, (within) =>
        within.race(this.survey(selector, scope, within.signal), { unmet, status: 'blocked', code: 'unanswered' }),
      );
      for (const survey of surveys) {
        const doubt = await this.doubtIn(survey, selector);
        if (doubt) return { hasWalked: true, doubt };
        for (const key of survey.keys) this.cleared.set(key, true);
      }
      return { hasWalked: surveys.length > 0 };
    });
  }

  private async survey(selector: ElementSelector, scope: Scope, signal: AbortSignal): Promise<Survey[]> {
    const { scene } = this;
    const label = scene.describe(selector, scope);
    const surveys: Survey[] = [];
    for (const listed of await scene.windowsIn(scope)) {
      // No pixel of a private window is read.
      const picture = (await scene.pixels.pictures.sharp(listed).catch(unlessUnanswerable))?.at(-1);
      if (!picture) continue;
      const { window, image, density } = picture;
      const all = getOrInsert(this.words, image, () => wordsIn(image, density));
      const keys = all.map(({ bounds }) => {
        const pixels = crop(image, inflate(scaled(bounds, density), 0));
        return `${label} ${bounds.x},${bounds.y} ${fingerprintOf(pixels)}`;
      });
      if (keys.every((key) => this.cleared.get(key))) continue;
      const areas = await this.areasIn(window, selector, signal);
      const words = all.filter(({ bounds }) => areas.some((area) => holds(area, centreOf(bounds))));
      // Without its container, nothing is learnt about the words of a window.
      if (areas.length > 0) surveys.push({ picture, words, keys, nodes: await this.nodesIn(window, signal) });
    }
    return surveys;
  }

  /** Where a selector looks, from the top left of a window. */
  private async areasIn(window: AppWindow, { within }: ElementSelector, signal: AbortSignal): Promise<Rect[]> {
    const { driver, tree } = this.scene;
    const own = moved(await ownPartOf(driver, window), { x: -window.bounds.x, y: -window.bounds.y });
    if (!within) return [own];
    const { matches } = await tree.search(within, [window], signal);
    return mapInBatches(matches, async (match) => (await tree.boundsOf(match)) ?? own, signal);
  }

  private async nodesIn(window: AppWindow, signal: AbortSignal): Promise<PlacedNode[]> {
    const { accessibility } = this.scene;
    const facts = ['role', 'name', 'label', 'value'] as const;
    const nodes = await walkWindow(accessibility, window, facts, { signal, marksChanging: true });
    const placed = async (node: PlacedNode): Promise<PlacedNode> => {
      const box = await accessibility.boundsOf(node.ref, window);
      return box && !isEmpty(box) && Math.abs(box.x) < nowhere ? { ...node, bounds: box } : node;
    };
    return mapInBatches(nodes, placed, signal);
  }

  private async doubtIn({ picture, words, nodes }: Survey, selector: ElementSelector): Promise<string | undefined> {
    const { window } = picture;
    const text = drawnTextOf(selector);
    // What is drawn in a control may be any text, but is no other element.
    const suspects = (isLenient: boolean): UntoldWord[] =>
      untoldWords(words, nodes, isLenient).filter(({ under }) => text || isContainer(under));
    const untold = suspects(false);
    if (untold.length === 0) return undefined;
    const isRead = this.scene.pixels.finds.canRead;
    // Many a tooltip has no tree, and a menu's may be part of another window's.
    if (window.transient && !(text && isRead)) return undefined;
    const blind = 'where the app tells accessibility nothing of it';
    const narrow = 'Leave that part out with "within" or "in"';
    if (!isRead) {
      const [word] = suspects(true);
      return (
        word &&
        `Something like text is drawn ${describePlace(word.bounds, window)}, ${blind}. ${narrow}, or install text recognition ("apprig doctor" says how), so that it can be read.`
      );
    }
    const places = await (text ? this.placesOf(text, picture, nodes) : this.placesOfAnyText(picture, nodes));
    const place = places.find((one) => untold.some(({ bounds }) => intersect(bounds, one)));
    return (
      place &&
      `${text ? 'That text seems to be' : 'Text is'} drawn ${describePlace(place, window)}, ${blind}. ${narrow}, or look in the pixels with "ocr".`
    );
  }

  /** Where a text is read, and no element has it. */
  private async placesOf(text: TextTest, picture: Picture, nodes: readonly PlacedNode[]): Promise<Rect[]> {
    const { pixels, variables } = this.scene;
    const telling = nodes.filter((node) => textsOf(node).some((told) => containsTokens(text, told, variables)));
    return (await pixels.finds.of({ ocr: text }, picture))
      .filter(({ doubt }) => doubt !== 'illegible')
      .map(({ bounds }) => bounds)
      .filter((place) => !telling.some(({ bounds }) => !bounds || holds(bounds, centreOf(place))));
  }

  /** The legible lines that no element has. */
  private async placesOfAnyText(picture: Picture, nodes: readonly PlacedNode[]): Promise<Rect[]> {
    const texts = [...new Set(nodes.flatMap(textsOf))];
    const letters = texts.map(lettersOf);
    const isUntold = (line: TextLine): boolean => {
      const tokens = textOf(line).split(' ').map(lettersOf);
      // One line may run through several elements.
      const { length } = tokens.filter((token) => !letters.some((told) => told.includes(token))).join('');
      const isMostlyNew = length >= leastLetters && length > tokens.join('').length / 2;
      return isMostlyNew && !isIllegible(line, 0) && !texts.some((told) => mayRead(line, told));
    };
    const lines = await this.scene.pixels.finds.linesIn(picture);
    return lines.filter(isUntold).map(({ bounds }) => scaled(bounds, 1 / picture.density));
  }
}
