import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { blocked, errorCode, messageOf } from '../base/fault.js';
import { redactWritten } from '../base/redact.js';
import type { Image } from '../model/image.js';
import { fromPng, toPng } from '../model/image-codec.js';
import type { Plan, Scenario } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import { replaceFile } from '../process/files.js';
import { asFileName } from './folder.js';

/** A picture that a screenshot is held to. It lives beside the plan. */
export class Baseline {
  /** Relative to the plan, for messages. */
  readonly name: string;
  private readonly file: string;

  constructor(plan: Plan, platform: PlatformName, scenario: Scenario, screenshot: string) {
    const parts = [parse(plan.file).name, platform, scenario.appearance ?? 'default', scenario.name, screenshot];
    const pathOf = (names: string[]): string => `${join('baselines', ...names.map(asFileName))}.png`;
    this.name = pathOf(parts.with(-1, redactWritten(screenshot)));
    this.file = join(plan.directory, pathOf(parts));
  }

  async read(): Promise<Image | undefined> {
    try {
      return await fromPng(await readFile(this.file));
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return undefined;
      throw blocked(`The baseline ${this.name} is not a picture that can be read: ${messageOf(error)}`);
    }
  }

  async write(image: Image): Promise<void> {
    await mkdir(dirname(this.file), { recursive: true });
    replaceFile(this.file, await toPng(image));
  }
}
