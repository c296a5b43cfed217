import { setImmediate } from 'node:timers';
import {
  type Answer,
  type Call,
  type Done,
  lateCallReason,
  type ScriptMessage,
  type ScriptTrouble,
} from '../model/script.js';
import { queries } from '../steps/queries.js';
import { StepError } from './step-error.js';
import { WatchedPromise } from './watched-promise.js';

interface Waiting {
  call: Call;
  promise: WatchedPromise<unknown>;
  resolve(answer: Done): void;
  reject(error: unknown): void;
}

const isQuery = ({ kind }: Call): boolean => queries.some((query) => query.kind === kind);

/** A script's end of one go through it. It hands the rig one call at a time, and notices one that is not awaited. */
export class Caller {
  /** The first is with the rig. Only questions may wait behind it, as they do in `Promise.all`. */
  private readonly waiting: Waiting[] = [];
  private lastStep?: Waiting;
  private refusal?: (stack: string) => unknown;
  /** Of the calls that were refused, whether each is awaited. */
  private readonly refused: { isAwaited: boolean }[] = [];
  private calls = 0;

  constructor(
    private readonly tell: (message: ScriptMessage) => void,
    private readonly onLateCall?: (stack: string) => void,
  ) {}

  /** `finish` makes the call's result of the rig's answer. */
  call<T>(call: Call, finish: (answer: Done) => T): Promise<T> {
    const overlapped = isQuery(call) ? undefined : this.waiting[0]?.call;
    const skipped = this.refusal ? undefined : (this.unawaited ?? overlapped);
    if (skipped) this.endUnawaited(skipped);
    if (this.refusal) {
      // Unhandled, a plain promise ends the process, so this one is seen either way.
      this.refused[0] = { isAwaited: true };
      return Promise.reject(this.refusal(call.stack));
    }
    this.calls += 1;
    let settle!: Pick<Waiting, 'resolve' | 'reject'>;
    const answer = new Promise<Done>((resolve, reject) => {
      settle = { resolve, reject };
    });
    const waiting = { ...settle, call, promise: WatchedPromise.of(answer.then(finish)) };
    if (!isQuery(call)) this.lastStep = waiting;
    if (this.waiting.push(waiting) === 1) this.tell(call);
    return waiting.promise;
  }

  /** Whether the script has been told that it was stopped. */
  get knowsOfStop(): boolean {
    return this.refused.some(({ isAwaited }) => isAwaited);
  }

  answer(answer: Answer): void {
    if (answer.type === 'stopped') {
      this.stop((stack) => new StepError(answer, stack));
      return;
    }
    this.waiting.shift()?.resolve(answer);
    const [{ calls }, [next]] = [this, this.waiting];
    if (next) this.tell(next.call);
    // By then the script has reached its next step, unless it waits for something else first.
    else if (answer.wantsNext)
      setImmediate(() => this.calls === calls && !this.refusal && this.tell({ type: 'pause' }));
  }

  /** Rejects what is waiting, and every later call. */
  stop(refusal: (stack: string) => unknown): void {
    this.refusal = refusal;
    for (const { call, reject, promise } of this.waiting.splice(0)) {
      this.refused.push(promise);
      reject(refusal(call.stack));
    }
  }

  /** The script has returned, or thrown. */
  end(trouble?: ScriptTrouble): void {
    if (this.refusal) return;
    const skipped = trouble ? undefined : (this.unawaited ?? this.waiting[0]?.call);
    if (skipped) {
      this.endUnawaited(skipped);
      // The script has gone on without them. The loser of a `Promise.race` rejects unseen.
      this.refused.length = 0;
      return;
    }
    this.tell({ type: 'end', trouble });
    this.stop((stack) => {
      if (!trouble) this.onLateCall?.(stack);
      return new StepError({ status: 'blocked', reason: lateCallReason }, stack);
    });
  }

  private get unawaited(): Call | undefined {
    const { lastStep, waiting } = this;
    const isOpen = !lastStep?.promise.isAwaited || waiting.some(({ call }) => call === lastStep.call);
    return isOpen ? lastStep?.call : undefined;
  }

  private endUnawaited({ kind, stack }: Call): void {
    const reason = `This "${kind}" was not awaited. Write "await" before it: the app takes one step at a time.`;
    this.tell({ type: 'end', trouble: { status: 'blocked', reason, stack } });
    this.stop(() => new StepError({ status: 'blocked', reason }, stack));
  }
}
