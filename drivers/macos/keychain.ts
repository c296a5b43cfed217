import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import type { Tools } from './mac.js';

/**
 * A fresh home hides the login keychain, so an app that stores a secret would raise a dialog. This gives the home an
 * empty keychain. The Security framework keeps its default and its search list in a file under `HOME`, so nothing of
 * the owner's changes, and all goes with the home. Where it cannot be done, the dialog still blocks the pass.
 */
export async function provideKeychain(tools: Tools, home: string): Promise<void> {
  const inside = `${await realpath(home)}/`;
  for (const name of ['Preferences', 'Keychains']) {
    const folder = join(home, 'Library', name);
    await mkdir(folder, { recursive: true });
    // A seeded home may link to the real one.
    if (!(await realpath(folder)).startsWith(inside)) return;
  }
  const security = tools.inHome(home);
  // A default that shows from here is one that the home has already, or else the owner's.
  const { stderr } = await security.attempt('security', 'default-keychain', '-d', 'user');
  if (!stderr.includes('default keychain could not be found')) return;
  // Not "login": macOS may tie a keychain of that name to the account's password.
  const file = join(home, 'Library', 'Keychains', 'apprig.keychain-db');
  for (const args of [
    ['create-keychain', '-p', ''],
    // Without options, it never locks.
    ['set-keychain-settings'],
    ['list-keychains', '-d', 'user', '-s'],
    ['default-keychain', '-d', 'user', '-s'],
  ]) {
    if ((await security.attempt('security', ...args, file)).status !== 0) return;
  }
}
