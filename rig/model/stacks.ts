/** Weights by stack. A key is its frames from the root to the leaf, joined by semicolons, as flame graphs take them. */
export type FoldedStacks = Map<string, number>;

export interface FunctionWeight {
  name: string;
  /** With the function as the leaf, and anywhere on the stack. */
  self: number;
  total: number;
}

export const foldedKey = (leafFirst: readonly string[]): string =>
  leafFirst
    .map((frame) => frame.replaceAll(';', ':').replace(/[\r\n]/g, ' '))
    .reverse()
    .join(';');

export const weightOf = (stacks: FoldedStacks): number => [...stacks.values()].reduce((sum, weight) => sum + weight, 0);

/** With several processes, each stack starts with its process's name. */
export function joinProcesses(byProcess: ReadonlyMap<string, FoldedStacks>): FoldedStacks {
  const rootOf = (process: string): string => (byProcess.size > 1 ? `${foldedKey([process])};` : '');
  return new Map(
    [...byProcess].flatMap(([process, stacks]) =>
      [...stacks].map(([stack, weight]) => [rootOf(process) + stack, weight] as const),
    ),
  );
}

/** The weight of the samples that end in code without a symbol, by its library where that is known. Most first. */
export function unnamedWeights(stacks: FoldedStacks): { library: string; weight: number }[] {
  const weights = new Map<string, number>();
  for (const [stack, weight] of stacks) {
    const [leaf, library = 'unknown'] = /(?:^|;)(?:\[([^\s;]+)\]|0x[\da-f]+)$/.exec(stack) ?? [];
    if (leaf) weights.set(library, (weights.get(library) ?? 0) + weight);
  }
  return [...weights].map(([library, weight]) => ({ library, weight })).sort((a, b) => b.weight - a.weight);
}

export function heaviestFunctions(stacks: FoldedStacks, limit = 20): FunctionWeight[] {
  const functions = new Map<string, FunctionWeight>();
  for (const [stack, weight] of stacks) {
    const frames = stack.split(';');
    // A recursive function counts once in each stack.
    for (const name of new Set(frames)) {
      const entry = functions.get(name) ?? { name, self: 0, total: 0 };
      entry.total += weight;
      if (name === frames.at(-1)) entry.self += weight;
      functions.set(name, entry);
    }
  }
  return [...functions.values()].sort((a, b) => b.self - a.self || b.total - a.total).slice(0, limit);
}

export const formatFolded = (stacks: FoldedStacks): string =>
  [...stacks].map(([stack, weight]) => `${stack} ${weight}\n`).join('');

/** A stack that comes twice adds up, so several files can be read as one. */
export function parseFolded(text: string): FoldedStacks {
  const stacks: FoldedStacks = new Map();
  for (const [, stack = '', weight] of text.matchAll(/^(.+) (\d+(?:\.\d+)?)$/gm))
    stacks.set(stack, (stacks.get(stack) ?? 0) + Number(weight));
  return stacks;
}
