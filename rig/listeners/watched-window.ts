import { now, sleep } from '../base/clock.js';
import { briefly } from '../base/deadline.js';
import { asCheck, Unanswerable, Unanswered } from '../base/fault.js';
import {
  type Alert,
  alertsIn,
  alertWithoutTree,
  errorsAmong,
  labelsOf,
  mayHaveText,
  type Standing,
  textsOf,
} from '../checks/alerts.js';
import { healthChecks } from '../checks/health.js';
import { roleOf, type TreeNode } from '../model/elements.js';
import { inflate, intersect, moved } from '../model/geometry.js';
import { isFlat } from '../model/image.js';
import { textOf } from '../model/reading.js';
import type { AppWindow } from '../model/windows.js';
import type { TextReader } from '../ports/text-reader.js';
import { describeWindow } from '../ui/describe.js';
import { messageTreeOf } from '../ui/message-tree.js';
import type { Scene } from '../ui/scene.js';

/** A new window's tree may come some time after the window. */
const treeWait = 2000;
const recognitionLimit = 60_000;
/** A text is in the tree before it is drawn, and may fade in. */
const drawTime = 500;
/** A smaller label is for a screen reader, and repeats what is shown in another way. */
const smallestLabel = 8;
const mostTextsKept = 5000;

/** One of the app's windows, from when it comes on screen until it leaves. */
export class WatchedWindow {
  readonly openedAt = now();
  /** The plan's names that have been seen to mean it. */
  readonly names = new Set<string>();
  isAwaited = false;
  /** Opened, counted or compared with a baseline, as against holding an element that a step needed. */
  isAwaitedItself = false;
  /** Whether it has been the app's only window. */
  wasAlone = false;
  /** The first of its labels, once it has been read. */
  texts?: string[];
  standing: Standing;
  isToast = false;
  /** Whether its tree has kept something back when it was last read. */
  isPartlyRead = false;
  looks = 0;
  private readonly earlier = new Set<string>();
  /** The words of the alert that was last waited for in vain. */
  private invisible?: string;

  constructor(
    public window: AppWindow,
    readonly isFirst: boolean,
    private readonly scene: Scene,
    private readonly signal: AbortSignal,
  ) {
    this.standing = isFirst ? 'first' : 'new';
  }

  /** Whether nothing in the plan means it. The first window needs no name. */
  get isUnknown(): boolean {
    return !this.isFirst && !this.isAwaited && this.names.size === 0;
  }

  get outline(): string {
    const { title, bounds } = this.window;
    return `${bounds.width}×${bounds.height} ${title}`;
  }

  /** Undefined if its tree could not be read in that time. */
  async read(limit: number): Promise<Alert[] | undefined> {
    const nodes = await briefly(limit, this.signal, (signal) => messageTreeOf(this.scene.driver, this.window, signal));
    if (!nodes) return undefined;
    const { earlier, standing } = this;
    this.isPartlyRead = nodes.some(({ unreadable }) => unreadable) || (standing === 'ordinary' && nodes.length === 1);
    const found = alertsIn(nodes, { title: this.window.title, standing, earlier });
    if (earlier.size > mostTextsKept) earlier.clear();
    for (const text of textsOf(nodes)) if (!found.some(({ texts }) => texts.includes(text))) earlier.add(text);
    const alerts: Alert[] = [];
    for (const alert of found) if (alert.isWindow || !(await this.isInvisible(alert, limit))) alerts.push(alert);
    this.texts = labelsOf(nodes);
    // A message box has the same role in some toolkits, and waits for an answer.
    const isBox =
      this.window.isDialog || (nodes[0]?.facts.role?.isAlert && nodes.some((node) => roleOf(node) === 'button'));
    this.isToast = nodes[0]?.facts.role?.isNotice === true && !isBox;
    const isFilled =
      this.texts.length > 0 || nodes.some((node) => node.parent && !mayHaveText(node) && !node.facts.role?.isChrome);
    if (isFilled && !alerts.some(({ isWindow }) => isWindow)) this.standing = 'ordinary';
    return alerts;
  }

  /** A page may keep a message ready, and transparent. */
  private async isInvisible({ nodes, texts }: Alert, limit: number): Promise<boolean> {
    const { scene, window, signal } = this;
    const { screen } = scene.pixels;
    if (!screen || nodes.length === 0) return false;
    const isBlank = async (): Promise<boolean> => {
      const boxes = await Promise.all(nodes.map(({ ref }) => scene.accessibility.boundsOf(ref, window)));
      await screen.frames.flush();
      const [front] = scene.lastListed.filter(({ bounds }) => intersect(bounds, window.bounds)).slice(-1);
      return boxes.every((box) => {
        const place = box && intersect(inflate(moved(box, window.bounds), 0), window.bounds);
        const image = place && Math.min(place.width, place.height) >= smallestLabel && screen.current(place);
        return image && front?.id === window.id && isFlat(image);
      });
    };
    if (!(await briefly(limit, signal, isBlank))) return false;
    if (this.invisible === texts.join()) return true;
    await sleep(drawTime, signal);
    const isStillBlank = (await briefly(limit, signal, isBlank)) === true;
    if (isStillBlank) this.invisible = texts.join();
    return isStillBlank;
  }

  /** The top of its tree, if it has one that the rig can tell from another's. It throws if the app gives no answer. */
  async awaitRoot(patience: number): Promise<TreeNode | undefined> {
    const { scene, signal, window } = this;
    const { accessibility } = scene;
    const unmet = `No step awaited the window ${describeWindow(window)}, and it did not tell whether it is an alert`;
    const probe = async (): Promise<{ root?: TreeNode } | false> => {
      try {
        const ref = await accessibility.rootOf(window);
        const facts = ref && (await accessibility.read(ref, ['role', 'name']));
        if (ref && facts) return { root: { ref, facts, readAt: now() } };
      } catch (error) {
        if (error instanceof Unanswerable) return {};
        if (!(error instanceof Unanswered && error.status === 'blocked')) throw error;
      }
      return (now() - this.openedAt > treeWait || !(await scene.current(window))) && {};
    };
    const asking = () => scene.untilWithin(patience, signal, { goal: "the window's role", unmet }, probe);
    return (await asCheck(healthChecks.alert, signal, asking)).root;
  }

  /** For a window without a tree. Undefined if nothing says that it is an alert, and its text is not known. */
  async recognise(reader: TextReader, how: 'as a message' | 'for its labels'): Promise<Alert[] | undefined> {
    const { window, scene } = this;
    const texts = await briefly(recognitionLimit, this.signal, async () => {
      if (!reader.prerequisite().met) return undefined;
      const image = await scene.driver.windows.capture(window);
      return (await reader.read(image, image.width / window.bounds.width)).map(textOf).filter(Boolean);
    });
    this.texts = texts;
    if (how === 'for its labels') return texts && errorsAmong(texts);
    const alerts = alertWithoutTree(window.title, window.isDialog === true, texts);
    return texts || alerts.length > 0 ? alerts : undefined;
  }
}
