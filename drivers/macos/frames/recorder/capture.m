// A filter can name only apps that are running, and changing one takes longer than a first window may.
// So the stream starts before the app, and leaves out all that is there by then.
#import <ScreenCaptureKit/ScreenCaptureKit.h>
#import <mach/mach_time.h>

#include "recorder.h"

// Frames that were made under the old filter may still come for this long.
static const int64_t filter_delay = 100 * NSEC_PER_MSEC;

static _Noreturn void give_up_with(NSError *error) {
  if ([error.domain isEqualToString:SCStreamErrorDomain] && error.code == SCStreamErrorUserDeclined) give_up_on_permission();
  give_up([NSString stringWithFormat:@"ScreenCaptureKit says: %@ (%ld).", error.localizedDescription, (long)error.code].UTF8String);
}

@interface Capture : NSObject <SCStreamOutput, SCStreamDelegate>
@end

// All of this is used on `queue` only.
static dispatch_queue_t queue;
static Capture *capture;
static SCStream *stream;
static size_t width, height;
// The processes that are to be left out.
static NSMutableSet<NSNumber *> *unwanted;
// What is left out by now: processes by their PID, and single windows by `window_key`.
static NSSet *excluded;

static NSString *window_key(CGWindowID number) { return [NSString stringWithFormat:@"window %u", number]; }

static void with_content(void (^use)(SCShareableContent *, SCDisplay *)) {
  [SCShareableContent getShareableContentExcludingDesktopWindows:NO
                                             onScreenWindowsOnly:NO
                                               completionHandler:^(SCShareableContent *content, NSError *error) {
    if (!content) give_up_with(error);
    for (SCDisplay *display in content.displays) {
      if (display.displayID != CGMainDisplayID()) continue;
      dispatch_async(queue, ^{ use(content, display); });
      return;
    }
    give_up("The main display cannot be recorded. Wake it, and keep it awake.");
  }];
}

// Adds to `left_out` what the filter does leave out: macOS may not list all that are unwanted.
static SCContentFilter *filter_for(SCShareableContent *content, SCDisplay *display, NSMutableSet *left_out) {
  NSMutableArray<SCRunningApplication *> *apps = [NSMutableArray new];
  for (SCRunningApplication *app in content.applications) {
    if (![unwanted containsObject:@(app.processID)]) continue;
    [apps addObject:app];
    [left_out addObject:@(app.processID)];
  }
  // An exception hides a window whose app is not in the list, such as the window server's backdrop.
  NSMutableArray<SCWindow *> *strays = [NSMutableArray new];
  for (SCWindow *window in content.windows) {
    SCRunningApplication *owner = window.owningApplication;
    if (owner && [left_out containsObject:@(owner.processID)]) continue;
    if (owner && ![unwanted containsObject:@(owner.processID)]) continue;
    [strays addObject:window];
    [left_out addObject:window_key(window.windowID)];
  }
  SCContentFilter *filter = [[SCContentFilter alloc] initWithDisplay:display excludingApplications:apps exceptingWindows:strays];
  filter.includeMenuBar = NO;
  return filter;
}

static void send_with_windows(uint64_t displayed, const void *pixels, size_t row_bytes) {
  CGWindowListOption options = kCGWindowListOptionOnScreenOnly | kCGWindowListExcludeDesktopElements;
  NSArray<NSDictionary *> *list = CFBridgingRelease(CGWindowListCopyWindowInfo(options, kCGNullWindowID));
  if (!list) give_up("The window server gave no list of windows.");
  NSMutableData *windows = [NSMutableData new];
  for (NSDictionary *entry in list) {
    NSNumber *pid = entry[(__bridge id)kCGWindowOwnerPID], *alpha = entry[(__bridge id)kCGWindowAlpha];
    NSNumber *layer = entry[(__bridge id)kCGWindowLayer], *number = entry[(__bridge id)kCGWindowNumber];
    if ([excluded containsObject:pid] || [excluded containsObject:window_key(number.unsignedIntValue)]) continue;
    // The pointer may be listed as a window, and is not in the capture.
    if (alpha.doubleValue == 0 || layer.intValue == kCGCursorWindowLevel) continue;
    CGRect bounds;
    if (!CGRectMakeWithDictionaryRepresentation((__bridge CFDictionaryRef)entry[(__bridge id)kCGWindowBounds], &bounds)) continue;
    bounds = CGRectIntegral(bounds);
    Area area = {(int32_t)bounds.origin.x, (int32_t)bounds.origin.y, (int32_t)bounds.size.width, (int32_t)bounds.size.height};
    OwnedArea window = {pid.intValue, number.unsignedIntValue, area};
    [windows appendBytes:&window length:sizeof window];
  }
  send_frame(displayed, pixels, row_bytes, windows.bytes, (uint32_t)(windows.length / sizeof(OwnedArea)));
}

@implementation Capture
- (void)stream:(SCStream *)source didOutputSampleBuffer:(CMSampleBufferRef)sample ofType:(SCStreamOutputType)type {
  if (source != stream || type != SCStreamOutputTypeScreen) return;
  NSDictionary *facts = ((__bridge NSArray *)CMSampleBufferGetSampleAttachmentsArray(sample, false)).firstObject;
  NSNumber *status = facts[SCStreamFrameInfoStatus], *displayed = facts[SCStreamFrameInfoDisplayTime];
  CVPixelBufferRef image = CMSampleBufferGetImageBuffer(sample);
  // An idle frame says that nothing has changed, and has no surface.
  if (!image || !status || (status.integerValue != SCFrameStatusComplete && status.integerValue != SCFrameStatusStarted)) return;
  if (!displayed || CVPixelBufferGetWidth(image) != width || CVPixelBufferGetHeight(image) != height ||
      CVPixelBufferGetPixelFormatType(image) != kCVPixelFormatType_32BGRA ||
      CVPixelBufferLockBaseAddress(image, kCVPixelBufferLock_ReadOnly) != kCVReturnSuccess)
    give_up("ScreenCaptureKit gave a frame that cannot be read.");
  @autoreleasepool {
    send_with_windows(displayed.unsignedLongLongValue, CVPixelBufferGetBaseAddress(image), CVPixelBufferGetBytesPerRow(image));
  }
  CVPixelBufferUnlockBaseAddress(image, kCVPixelBufferLock_ReadOnly);
}

- (void)stream:(SCStream *)source didStopWithError:(NSError *)error {
  dispatch_async(queue, ^{
    if (source == stream) give_up_with(error);
  });
}
@end

void capture_drain(void) { dispatch_sync(queue, ^{}); }

void capture_exclude(int32_t pid) {
  with_content(^(SCShareableContent *content, SCDisplay *display) {
    [unwanted addObject:@(pid)];
    NSMutableSet *left_out = [NSMutableSet new];
    [stream updateContentFilter:filter_for(content, display, left_out) completionHandler:^(NSError *error) {
      if (error) give_up_with(error);
      dispatch_after(dispatch_time(DISPATCH_TIME_NOW, filter_delay), queue, ^{
        excluded = [excluded setByAddingObjectsFromSet:left_out];
        send_with_windows(mach_absolute_time(), NULL, 0);
      });
    }];
  });
}

static SCStreamConfiguration *configuration(void) {
  SCStreamConfiguration *settings = [SCStreamConfiguration new];
  // A display's size is in points and a stream's in pixels, so this gives one pixel a point.
  settings.width = width;
  settings.height = height;
  settings.pixelFormat = kCVPixelFormatType_32BGRA;
  settings.colorSpaceName = kCGColorSpaceSRGB;
  settings.minimumFrameInterval = kCMTimeZero;
  settings.queueDepth = 8;
  settings.showsCursor = NO;
  settings.ignoreShadowsDisplay = YES;
  return settings;
}

static void open_stream(SCShareableContent *content, SCDisplay *display, void (^started)(void)) {
  NSMutableSet *left_out = [NSMutableSet new];
  stream = [[SCStream alloc] initWithFilter:filter_for(content, display, left_out) configuration:configuration() delegate:capture];
  excluded = left_out;
  NSError *refusal;
  if (![stream addStreamOutput:capture type:SCStreamOutputTypeScreen sampleHandlerQueue:queue error:&refusal]) give_up_with(refusal);
  [stream startCaptureWithCompletionHandler:^(NSError *error) {
    if (error) give_up_with(error);
    started();
  }];
}

void capture_restart(void) {
  with_content(^(SCShareableContent *content, SCDisplay *display) {
    // One that has gone silent may never say that it has stopped.
    [stream stopCaptureWithCompletionHandler:nil];
    open_stream(content, display, ^{});
  });
}

static void start(SCShareableContent *content, SCDisplay *display) {
  width = (size_t)display.width;
  height = (size_t)display.height;
  for (SCRunningApplication *app in content.applications) [unwanted addObject:@(app.processID)];
  for (SCWindow *window in content.windows)
    if (window.owningApplication) [unwanted addObject:@(window.owningApplication.processID)];
  CGDisplayModeRef mode = CGDisplayCopyDisplayMode(display.displayID);
  send_ready((int32_t)width, (int32_t)height, mode ? CGDisplayModeGetRefreshRate(mode) : 0);
  CGDisplayModeRelease(mode);
  // The answer to the first flush thus tells the rig that the stream has started.
  open_stream(content, display, ^{ [NSThread detachNewThreadWithBlock:^{ serve_requests(); }]; });
}

int main(void) {
  // This does not prompt, as ScreenCaptureKit would.
  if (!CGPreflightScreenCaptureAccess()) give_up_on_permission();
  // Connects a command-line process to the window server.
  CGMainDisplayID();
  // App Nap and timer coalescing must not delay the frames.
  NSActivityOptions urgent = NSActivityUserInitiated | NSActivityLatencyCritical;
  CFBridgingRetain([NSProcessInfo.processInfo beginActivityWithOptions:urgent reason:@"Timing frames"]);
  queue = dispatch_queue_create("frames", dispatch_queue_attr_make_with_qos_class(DISPATCH_QUEUE_SERIAL, QOS_CLASS_USER_INTERACTIVE, 0));
  capture = [Capture new];
  unwanted = [NSMutableSet new];
  with_content(^(SCShareableContent *content, SCDisplay *display) { start(content, display); });
  dispatch_main();
}
