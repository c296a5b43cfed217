import type { ElementRef } from '../../../../rig/model/elements.js';
import { isEmpty, type Point } from '../../../../rig/model/geometry.js';
import type { HasState } from '../calls.js';
import { deepestHit } from '../covers.js';
import { hidden, type Identity, type Nature, type Sight } from '../toolkit.js';
import { Browser } from './browser.js';

/** Otherwise it fetches each kind of fact only once it has been asked, and its first answers are wrong. */
const preference = 'accessibility.enable_all_cache_domains';

export class Firefox extends Browser {
  static override readonly variables = { GNOME_ACCESSIBILITY: '1' };
  static override readonly settingsFor = () => ({ MOZ_DEFAULT_PREFS: `pref("${preference}", true);` });
  static readonly matches = ({ name }: Identity): boolean => name === 'Gecko';

  override switchedOnBy(): string {
    return `GNOME_ACCESSIBILITY and ${preference} in MOZ_DEFAULT_PREFS`;
  }

  /** It draws the options of a page's combo box in a menu of its own. Those in the page never have a place. */
  override async sightOf(ref: ElementRef, has: HasState, exactly: boolean): Promise<Sight | undefined> {
    const box = has('visible') && this.containers.isInside(ref, 'comboBox') ? await this.boxOf(ref) : undefined;
    return box && isEmpty(box) ? hidden : super.sightOf(ref, has, exactly);
  }

  /** Only attributes tell a page's log from any other box, and a script's `alert` from the browser's other dialogs. */
  override async refineRole(ref: ElementRef, nature: Nature): Promise<Partial<Nature['role']>> {
    const { native } = nature.role;
    const isInPage = this.containers.isInside(ref, 'documentWeb');
    if (native !== (isInPage ? 'section' : 'dialog')) return super.refineRole(ref, nature);
    const { id, 'xml-roles': role } = (await this.calls.attributes(ref)) ?? {};
    return isInPage ? { isContent: role === 'log' } : { isAlert: id === 'commonDialogWindow' };
  }

  /** Its hit test goes down one level at a time. */
  protected async hitAt(page: ElementRef, point: Point): Promise<ElementRef> {
    let hit = page;
    for (let depth = 0; depth < deepestHit; depth += 1) {
      const inner = await this.calls.childAtPoint(hit, point);
      if (!inner || inner === hit) break;
      hit = inner;
    }
    return hit;
  }
}
