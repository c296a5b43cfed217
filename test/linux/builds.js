import { control } from '../support/control.js';

export const startOnly = (path, settings) => `app: { path: ${path} }\nscenarios: { start: { ${settings} } }\n`;
export const wrapped = (box, name, flags, first = '') =>
  box.write(name, `#!/bin/sh\n${first}\nexec '${control}' ${flags}\n`, 0o755);
