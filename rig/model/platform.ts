export type PlatformName = 'macos' | 'linux';

export type PerPlatform<T> = Partial<Record<PlatformName, T>>;

export const appliesTo = (part: { platform?: PlatformName[] }, platform: PlatformName): boolean =>
  part.platform?.includes(platform) ?? true;
