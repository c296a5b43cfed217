import { type Calls, refOf, rootPath } from './calls.js';

export interface Toolkit {
  name: string;
  version: string;
  isGtk3: boolean;
  /** GTK 4 knows no screen coordinates. */
  isGtk4: boolean;
  /** From 4.12 on, GTK leaves what is not mapped out of its tree. */
  listsOnlyMapped: boolean;
  isQt: boolean;
}

export async function readToolkit(calls: Calls, busName: string): Promise<Toolkit> {
  const [name = '', version = ''] = await Promise.all(
    ['ToolkitName', 'Version'].map((property) =>
      calls.property<string>(refOf(busName, rootPath), 'Application', property),
    ),
  );
  const [major = 0, minor = 0] = /^gtk$/i.test(name) ? version.split('.').map(Number) : [];
  return {
    name,
    version,
    isGtk3: major === 3,
    isGtk4: major >= 4,
    listsOnlyMapped: major > 4 || (major === 4 && minor >= 12),
    isQt: /^qt$/i.test(name),
  };
}
