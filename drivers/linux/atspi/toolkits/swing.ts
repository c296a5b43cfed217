import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { mapInBatches } from '../../../../rig/base/batches.js';
import type { ElementRef } from '../../../../rig/model/elements.js';
import { isEmpty, moved, type Rect } from '../../../../rig/model/geometry.js';
import { unlessGone } from '../../proc.js';
import { installAdvice } from '../../programs.js';
import type { HasState } from '../calls.js';
import { byLayers } from '../covers.js';
import { isRole, type RoleName } from '../roles.js';
import { hasText } from '../texts.js';
import {
  type Grid,
  hidden,
  type Identity,
  type Nature,
  type ReachTest,
  type Sight,
  Toolkit,
  type Variables,
} from '../toolkit.js';
import { boxAndViewOf, isCollapsed, sightByBox } from '../views.js';

const wrapperJar = '/usr/share/java/java-atk-wrapper.jar';
const javaOptions = `-Xbootclasspath/a:${wrapperJar} -Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper`;

const systemJava = '/usr/bin/java';
const longestScript = 100_000;

/** A script of the system's own packages uses the system's Java. Any other may bring its own. */
function startsSystemJava(executable: string): boolean {
  const file = realpathSync(executable);
  const mayBeScript = /^\/usr\/(?!local\/)/.test(file) && statSync(file).size < longestScript;
  return mayBeScript && existsSync(systemJava) && /^#!.*java/s.test(readFileSync(file, 'latin1'));
}

/** Swing, through Java's ATK wrapper. */
export class Swing extends Toolkit {
  static readonly matches = ({ name }: Identity): boolean => name === 'J2SE-access-bridge';

  /** A Java runtime that is told to load the wrapper and cannot does not start, so it is told only if it can. */
  static override readonly settingsFor = (executable: string): Variables => {
    const file = realpathSync(startsSystemJava(executable) ? systemJava : executable);
    const parts = [wrapperJar, join(file, '../../lib/libatk-wrapper.so')];
    return basename(file) === 'java' && parts.every(existsSync) ? { JAVA_TOOL_OPTIONS: javaOptions } : {};
  };

  override readonly doubleClickDistance = 5;
  override readonly countsUtf16 = true;
  override readonly takesValues = false;

  /** Java loads the wrapper before it shows any window. */
  static override readonly remedyFor = (pid: number): string | undefined => {
    const libraries = unlessGone(() => readFileSync(`/proc/${pid}/maps`, 'utf8')) ?? '';
    if (!libraries.includes('/libawt_xawt.so') || /\/(libatk-wrapper|libatk-bridge|libswt)/.test(libraries))
      return undefined;
    return `Swing offers one only through Java's ATK wrapper. ${installAdvice('libatk-wrapper-java-jni')}\nThen make the system's "java" the plan's app.path, or add to its app.env: JAVA_TOOL_OPTIONS: ${javaOptions}`;
  };

  override switchedOnBy(settings: Variables): string | undefined {
    return settings.JAVA_TOOL_OPTIONS && 'the ATK wrapper in JAVA_TOOL_OPTIONS';
  }

  /** The wrapper lists the windows by itself, and leaves a question about one to the event thread. */
  override async ping(): Promise<boolean> {
    for (const window of (await this.calls.children(this.identity.root)) ?? [])
      if (await this.calls.exists(window)) return true;
    return false;
  }

  override async gridOf(ref: ElementRef, role: number | undefined): Promise<Grid | undefined> {
    if (!isRole(role, 'list', 'table')) return undefined;
    return { columns: isRole(role, 'table') ? await this.calls.columnCount(ref) : 1, placesOnlyInView: true };
  }

  /** Only an item of a list stops showing when it is scrolled away. */
  override async sightOf(ref: ElementRef, has: HasState, exactly: boolean): Promise<Sight | undefined> {
    const sight = await super.sightOf(ref, has, exactly);
    if (await isCollapsed(this, ref)) return hidden;
    if (sight?.is !== 'showing' || !this.containers.isScrolled(ref)) return sight;
    const [box, view] = await boxAndViewOf(this, ref);
    return box && !isEmpty(box) ? sightByBox(this, ref, box, view) : sight;
  }

  override async isReachable(ref: ElementRef): Promise<boolean> {
    const panes = await Promise.all(this.containers.ancestorsOf(ref).map((one) => isCollapsed(this, one)));
    return !panes.includes(true);
  }

  /** The first child is on top. */
  override reachTestFor(control: ElementRef): Promise<ReachTest> {
    return byLayers(this, control, { drawn: 'showing', above: (children, own) => children.slice(0, own) });
  }

  /** A message box is a pane in a dialog, and an item is the label that draws it. */
  override async refineRole(ref: ElementRef, { role }: Nature): Promise<Partial<Nature['role']>> {
    if (role.native === 'alert' || role.native === 'option pane') return { isAlert: true };
    if (role.native !== 'label') return {};
    if (this.containers.is(this.containers.parentOf(ref), 'table')) return { portable: 'cell' };
    return this.containers.isInside(ref, 'list', 'tree') ? { portable: 'listitem' } : {};
  }

  /** A text with an emoji comes as an empty one, since the wrapper sends it in Java's own form of UTF-8. */
  override async readValue(ref: ElementRef, nature: Nature): Promise<string | undefined> {
    const value = await super.readValue(ref, nature);
    if (value !== '' || !nature.role.portable?.startsWith('text') || !hasText(nature.interfaces)) return value;
    const length = (await this.calls.property<number>(ref, 'Text', 'CharacterCount')) ?? 0;
    const units = await mapInBatches([...Array(length).keys()], (offset) =>
      this.calls.call<number>(ref, 'Text', 'GetCharacterAtOffset', 'i', [offset]),
    );
    return units.map((unit) => String.fromCodePoint(unit ?? 0)).join('');
  }

  /** A button is pressed while the pointer holds it down. */
  override isOn(has: HasState): boolean {
    return has('checked');
  }

  /** A window has no box or a wrong one, and an item is placed as if the title of its menu held it. */
  protected override async readBox(ref: ElementRef): Promise<Rect | undefined> {
    const role = await this.containers.roleOf(ref);
    const [inner = ref] = isRole(role, 'frame', 'dialog', 'window') ? await this.childrenWith('rootPane', ref) : [];
    const isEntry = isRole(role, 'menu', 'menuItem', 'checkMenuItem', 'radioMenuItem', 'checkBox', 'radioButton');
    const parent = isEntry ? await this.calls.parent(ref) : undefined;
    if (!parent || !isRole(await this.containers.roleOf(parent), 'menu')) return this.calls.extents(inner, 'screen');
    const box = await this.calls.extents(ref, 'parent');
    const popup = box && ((await this.popupInWindow(ref)) ?? (await this.popupWindow(box)));
    return popup && moved(box, popup);
  }

  /** A menu that fits into its window is drawn on a panel, above the window's contents. */
  private async popupInWindow(item: ElementRef): Promise<Rect | undefined> {
    for (const layer of this.containers.ancestorsOf(item).filter((one) => this.containers.is(one, 'layeredPane')))
      for (const panel of await this.childrenWith('panel', layer))
        for (const menu of await this.childrenWith('popupMenu', panel))
          if ((await this.calls.children(menu))?.includes(item)) return this.calls.extents(panel, 'screen');
    return undefined;
  }

  /** Any other has a window, which its items fill but for a border. */
  private async popupWindow({ x, y, width, height }: Rect): Promise<Rect | undefined> {
    const fits = (bounds: Rect): boolean => Math.abs(bounds.width - width - 2 * x) <= 2 && y + height <= bounds.height;
    return (await this.popups()).findLast(({ bounds }) => fits(bounds))?.bounds;
  }

  private async childrenWith(role: RoleName, ref: ElementRef): Promise<ElementRef[]> {
    const children = (await this.calls.children(ref)) ?? [];
    const roles = await Promise.all(children.map((child) => this.containers.roleOf(child)));
    return children.filter((_, index) => isRole(roles[index], role));
  }
}
