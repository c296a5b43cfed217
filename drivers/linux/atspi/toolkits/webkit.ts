import type { ElementRef } from '../../../../rig/model/elements.js';
import type { Point } from '../../../../rig/model/geometry.js';
import type { HasState } from '../calls.js';
import { isRole } from '../roles.js';
import { type Identity, type Sight, showing } from '../toolkit.js';
import { Browser } from './browser.js';

/** The process of a page in WebKitGTK, whose tree hangs from a widget of the app. */
export class WebKit extends Browser {
  static readonly matches = ({ name }: Identity): boolean => name === 'WebKitGTK';

  /** What lies around the page never says that it shows. */
  override async sightOf(ref: ElementRef, has: HasState, exactly: boolean): Promise<Sight | undefined> {
    const { containers } = this;
    const isAround =
      !containers.isInside(ref, 'documentWeb') && isRole(await containers.roleOf(ref), 'filler', 'scrollPane');
    return isAround ? showing : super.sightOf(ref, has, exactly);
  }

  protected async hitAt(page: ElementRef, point: Point): Promise<ElementRef> {
    return (await this.calls.childAtPoint(page, point)) ?? page;
  }
}
