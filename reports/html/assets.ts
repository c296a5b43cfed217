import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { type FoldedStacks, parseFolded } from '../../rig/model/stacks.js';

const pictureBudget = 2.5 * 1024 ** 2;
const smallPicture = 100 * 1024;

/** The files that a page is made of besides its JSON. One that cannot be had is absent. */
export class Assets {
  private readonly pictures = new Map<string, string>();
  private readonly profiles = new Map<string, FoldedStacks>();
  private spent = 0;

  /** Add the pictures that matter most first: those past the page's budget are only named. */
  async addPicture(folder: string, file: string): Promise<void> {
    const png = this.spent < pictureBudget && !this.picture(folder, file) && (await readEvidence(folder, file));
    if (!png) return;
    const [type, bytes] = png.length > smallPicture ? ['webp', await shrink(png).catch(() => undefined)] : ['png', png];
    if (!bytes) return;
    const address = `data:image/${type};base64,${bytes.toString('base64')}`;
    this.pictures.set(join(folder, file), address);
    this.spent += address.length;
  }

  async addStacks(folder: string, file: string): Promise<void> {
    const text = await readEvidence(folder, file);
    if (text) this.profiles.set(join(folder, file), parseFolded(text.toString()));
  }

  picture = (folder: string, file: string): string | undefined => this.pictures.get(join(folder, file));
  stacks = (folder: string, file: string): FoldedStacks | undefined => this.profiles.get(join(folder, file));

  get hasStacks(): boolean {
    return this.profiles.size > 0;
  }
}

/** A result may come from elsewhere, and must not get any other file into a page that is then published. */
async function readEvidence(folder: string, file: string): Promise<Buffer | undefined> {
  return dirname(file) === 'evidence'
    ? readFile(join(folder, 'evidence', basename(file))).catch(() => undefined)
    : undefined;
}

async function shrink(png: Buffer): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  return sharp(png).resize(1600, 1600, { fit: 'inside', withoutEnlargement: true }).webp().toBuffer();
}
