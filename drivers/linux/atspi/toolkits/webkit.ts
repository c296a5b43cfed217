import type { ElementRef } from '../../../../rig/model/elements.js';
import { isEmpty, type Point, type Rect } from '../../../../rig/model/geometry.js';
import type { HasState } from '../calls.js';
import { isRole, type RoleName } from '../roles.js';
import { type Identity, type Sight, showing } from '../toolkit.js';
import { boxAndViewOf, sightByBox } from '../views.js';
import { Browser } from './browser.js';

/** The process of a page in WebKitGTK, whose tree hangs from a widget of the app. */
export class WebKit extends Browser {
  static readonly matches = ({ name }: Identity): boolean => name === 'WebKitGTK';

  /** What lies around the page never says that it shows, and the states in it do not follow its scrolling. */
  override async sightOf(ref: ElementRef, has: HasState, exactly: boolean): Promise<Sight | undefined> {
    if (await this.isOutermost(ref, 'filler', 'scrollPane', 'documentWeb')) return showing;
    const [box, view] = await boxAndViewOf(this, ref);
    const isInPage = box && !isEmpty(box) && this.containers.isInside(ref, 'documentWeb');
    return isInPage ? sightByBox(this, ref, box, view) : super.sightOf(ref, has, exactly);
  }

  /** The page and its scroll pane move as they scroll. What a person sees of them is the app's widget. */
  protected override async readBox(ref: ElementRef): Promise<Rect | undefined> {
    const widget = this.containers.ancestorsOf(ref).filter((one) => this.containers.is(one, 'filler'))[1];
    return super.readBox(widget && (await this.isOutermost(ref, 'scrollPane', 'documentWeb')) ? widget : ref);
  }

  protected async hitAt(page: ElementRef, point: Point): Promise<ElementRef> {
    return (await this.calls.childAtPoint(page, point)) ?? page;
  }

  private async isOutermost(ref: ElementRef, ...roles: RoleName[]): Promise<boolean> {
    return !this.containers.isInside(ref, 'documentWeb') && isRole(await this.containers.roleOf(ref), ...roles);
  }
}
