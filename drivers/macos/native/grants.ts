import type { Foundation } from './foundation.js';

const pointerTo = (object: bigint): Buffer => Buffer.from(BigUint64Array.of(object).buffer);

/** Each has macOS show its prompt, and returns without waiting for the user. */
export const grantRequests = (cf: Foundation) => ({
  requestPostEvents: () => cf.c.CGRequestPostEventAccess(),
  requestScreenRecording: () => cf.c.CGRequestScreenCaptureAccess(),
  requestAccessibility(): boolean {
    const { c } = cf;
    const options = c.CFDictionaryCreate(
      null,
      pointerTo(c.variable('kAXTrustedCheckOptionPrompt')),
      pointerTo(c.variable('kCFBooleanTrue')),
      1,
      c.variable('kCFTypeDictionaryKeyCallBacks'),
      c.variable('kCFTypeDictionaryValueCallBacks'),
    );
    return c.AXIsProcessTrustedWithOptions(cf.own(options)) !== 0;
  },
});
