import { LRUCache } from 'lru-cache';
import { now } from '../base/clock.js';
import { type Alert, alertFinding, describeAlert } from '../checks/alerts.js';
import { announcesFailure, statesFailure } from '../checks/failure-words.js';
import type { Session } from '../session/session.js';
import { asksForAny, Selections } from './selections.js';
import type { WatchedWindow } from './watched-window.js';

const mostKept = 20;

/** An alert that nothing in the plan has meant so far. */
export interface Suspect extends Alert {
  place: WatchedWindow;
  since: number;
  /** The ids of the steps that it has outlasted, and that therefore do not close it. */
  outlasted: Set<string>;
  png?: Buffer;
}

/** The step since the last look, if that sent an input. `isKeyFor` is the window that its key went to. */
export interface LastInput {
  id: string;
  isKeyFor?: string;
}

/** Whether it would be no error if it left by itself. */
export const mayBeToast = ({ saysFailure, isWindow, place, nodes: [top] }: Suspect): boolean =>
  !saysFailure || (isWindow ? place.isToast : !top?.facts.role?.isAlert);

const wordsOf = ({ texts }: Alert): string => JSON.stringify(texts);
const isSame = (a: Alert, b: Alert): boolean =>
  (a.isWindow && b.isWindow) ||
  wordsOf(a) === wordsOf(b) ||
  (a.nodes.length > 0 && a.nodes[0]?.ref === b.nodes[0]?.ref);

/** Decides which alerts a plan does not mean. A later step still may, so none counts before it has gone or the steps are over. */
export class UnexpectedAlerts {
  readonly selections = new Selections();
  /** Those that are on screen. */
  suspects: Suspect[] = [];
  /** Those that count, by their description, each with its picture. */
  readonly found = new Map<string, Buffer | undefined>();
  /** The descriptions of toasts that told of a failure. */
  readonly toasts = new Set<string>();
  /** By name, the id of an ordinary window that has its title or size. An alert may have those too, by chance. */
  readonly ordinaryByName = new Map<string, string>();
  /** The words of those inside a window that a step has selected. An app may make new elements for them each time. */
  private readonly selected = new LRUCache<string, true>({ max: 1000 });

  constructor(private readonly session: Pick<Session, 'subject' | 'softChecks' | 'workspace'>) {}

  /** Takes what a window shows now. */
  update(place: WatchedWindow, alerts: readonly Alert[], input?: LastInput): void {
    this.dropSelected();
    const earlier = this.suspects.filter((suspect) => suspect.place === place);
    for (const gone of earlier.filter((old) => !alerts.some((alert) => isSame(alert, old))))
      this.judgeGone(gone, input);
    const current = alerts.map((alert) => ({
      since: now(),
      outlasted: new Set<string>(),
      ...earlier.find((old) => isSame(alert, old)),
      ...alert,
      place,
    }));
    this.suspects = [...this.suspects.filter((suspect) => suspect.place !== place), ...current];
    this.dropSelected();
  }

  /** What has left without an answer was a toast or a progress box. */
  private judgeGone(gone: Suspect, input: LastInput | undefined): void {
    const { place, isWindow, saysFailure, outlasted } = gone;
    const mayHaveClosedIt = input !== undefined && !outlasted.has(input.id);
    const isAnswered = saysFailure && !isWindow ? mayHaveClosedIt : input?.isKeyFor === place.window.id;
    if (isAnswered || !mayBeToast(gone)) this.count(gone);
    else if (saysFailure && this.toasts.size < mostKept && !this.isExcused(gone))
      this.toasts.add(describeAlert(place.window, gone));
  }

  dropSelected(): void {
    this.suspects = this.suspects.filter((suspect) => {
      const words = wordsOf(suspect);
      const isSelected =
        (!suspect.isWindow && this.selected.has(words)) || this.selections.mean(suspect, suspect.place.window.id);
      if (isSelected) this.selected.set(words, true);
      return !isSelected;
    });
  }

  /** Whether a name or a step means it, or the plan accepts it. `isLeftAlone`: it is all that the app shows at the end. */
  isExcused(suspect: Suspect, isLeftAlone = false): boolean {
    return this.isMeant(suspect, isLeftAlone) || this.unaccepted(suspect) === undefined;
  }

  /** Describes what the plan does not accept of it. */
  private unaccepted(suspect: Suspect): string | undefined {
    const describe = (texts: string[]): string => describeAlert(suspect.place.window, { ...suspect, texts });
    const isAccepted = (texts: string[]): boolean => this.session.softChecks.accept(alertFinding([describe(texts)]));
    if (!suspect.isLabels) return isAccepted(suspect.texts) ? undefined : describe(suspect.texts);
    const rest = suspect.texts.filter((text) => !isAccepted([text]));
    return rest.some(statesFailure) ? describe(rest) : undefined;
  }

  count(suspect: Suspect, isLeftAlone = false): void {
    const description = !this.isMeant(suspect, isLeftAlone) && this.unaccepted(suspect);
    if (!description || this.found.size >= mostKept) return;
    this.found.set(description, this.found.get(description) ?? suspect.png);
  }

  isMeant({ place, texts, isWindow, saysFailure }: Suspect, isLeftAlone = false): boolean {
    const { subject, workspace } = this.session;
    const { window } = place;
    const names = [...place.names];
    const asksForItsWords = (name: string): boolean => {
      const { title, has } = subject.windows[name] ?? {};
      if (isWindow && title && announcesFailure(window.title)) return true;
      return has !== undefined && asksForAny(has, texts, workspace.variables);
    };
    if (names.some(asksForItsWords)) return true;
    if (!isWindow) return false;
    if (subject.dismiss.some((rule) => names.includes(rule.in))) return true;
    // A name or a count that was written for the main window also fits an error that stands in its place.
    if (isLeftAlone || (saysFailure && (place.isFirst || place.wasAlone))) return false;
    return (
      (saysFailure ? place.isAwaitedItself : place.isAwaited) ||
      names.some((name) => (this.ordinaryByName.get(name) ?? window.id) === window.id)
    );
  }
}
