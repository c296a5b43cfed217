import { unknownName } from '../base/words.js';
import type { Path } from '../model/plan.js';
import { hasOpenVariable, variablesIn } from '../model/text.js';
import { type LineOf, lazyProblem, type Problem } from '../schema/problems.js';

/** A variable and where it is first used. One that was never closed has no name. */
export type Use = [name: string | undefined, path: Path];

export function usesIn(whole: unknown, start: Path): Use[] {
  const uses = new Map<string | undefined, Path>();
  const search = (value: unknown, path: Path): void => {
    if (typeof value === 'string') {
      const names = [...variablesIn(value), ...(hasOpenVariable(value) ? [undefined] : [])];
      for (const name of names) if (!uses.has(name)) uses.set(name, path);
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
        search(inner, [...path, key]);
      }
    }
  };
  search(whole, start);
  return [...uses];
}

export interface Known {
  names: ReadonlySet<string>;
  /** For those that are an open set. */
  alsoHas?(name: string): boolean;
}

export function unknownVariable(uses: readonly Use[], { names, alsoHas }: Known, lineOf: LineOf): Problem[] {
  const unknown = uses.find(([name]) => name === undefined || !(names.has(name) || alsoHas?.(name)));
  if (!unknown) return [];
  const [name, path] = unknown;
  return [
    lazyProblem(lineOf(path), () => {
      if (name === undefined) return 'A "${" has no "}" after its name. For the text itself, write $${name}.';
      if (name.startsWith('manifest.')) return `\${${name}} needs the manifest's path in "identity.manifest".`;
      if (name === 'app.path') return '${app.path} needs "app.path" in the plan, even if a flag then replaces it.';
      if (name === 'index') return '${index} has a value only in a "write" that has a "count".';
      return name === 'cycle' ? '${cycle} has a value only in "steps".' : unknownName('variable', name, [...names]);
    }),
  ];
}
