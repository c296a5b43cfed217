// The menus of --probes, for macOS. Each item tries something that the driver takes on trust, and says how that went.
#import <Cocoa/Cocoa.h>
#import <Security/Security.h>
#include <dlfcn.h>

// From IOKit's IOPMLib.h.
int IOPMCopyAssertionsByProcess(CFDictionaryRef *assertions);

// WebKit is loaded only when asked for, so that it is no part of any other launch.
@protocol WebView
- (id)loadHTMLString:(NSString *)html baseURL:(NSURL *)base;
@end

// Only these older calls can say which keychain is the default, and forbid a dialog.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
static NSString *store_secret(void) {
  SecKeychainSetUserInteractionAllowed(false);
  SecKeychainRef found = NULL;
  char path[PATH_MAX];
  if (SecKeychainCopyDefault(&found) != errSecSuccess) return @"No default keychain";
  id keychain = CFBridgingRelease(found);
  if (SecKeychainGetPath((__bridge SecKeychainRef)keychain, &(UInt32){sizeof path}, path) != errSecSuccess) return @"No default keychain";
  // Nothing is written to a keychain of the owner's.
  if (![@(path).lastPathComponent hasPrefix:@"apprig."]) return @"The default keychain is another one";
  NSDictionary *item = @{
    (__bridge id)kSecClass : (__bridge id)kSecClassGenericPassword,
    (__bridge id)kSecAttrService : @"dev.apprig.control",
    (__bridge id)kSecValueData : [NSData dataWithBytes:"secret" length:6],
  };
  OSStatus status = SecItemAdd((__bridge CFDictionaryRef)item, NULL);
  return status == errSecSuccess ? @"Secret stored" : [NSString stringWithFormat:@"Keychain error %d", (int)status];
}
#pragma clang diagnostic pop

static BOOL is_kept_awake(void) {
  CFDictionaryRef found = NULL;
  if (IOPMCopyAssertionsByProcess(&found) != 0) return NO;
  NSDictionary<NSNumber *, NSArray<NSDictionary *> *> *byProcess = CFBridgingRelease(found);
  for (NSArray<NSDictionary *> *assertions in byProcess.allValues) {
    for (NSDictionary *one in assertions) {
      if ([one[@"AssertType"] isEqual:@"PreventUserIdleDisplaySleep"] && [one[@"AssertName"] hasPrefix:@"caffeinate"]) return YES;
    }
  }
  return NO;
}

@interface Probes : NSObject <NSMenuItemValidation>
@property NSTextField *status;
@property BOOL isReady;
@end

@implementation Probes
- (BOOL)validateMenuItem:(NSMenuItem *)item {
  return self.isReady || item.action != @selector(chooseStale:);
}

- (void)chooseStale:(id)__unused sender {
  self.status.stringValue = @"Stale item chosen";
}

- (void)storeSecret:(id)__unused sender {
  self.status.stringValue = store_secret();
}

- (void)checkDisplay:(id)__unused sender {
  self.status.stringValue = is_kept_awake() ? @"Display kept awake" : @"Display may sleep";
}

- (void)loadPage:(id)__unused sender {
  dlopen("/System/Library/Frameworks/WebKit.framework/WebKit", RTLD_NOW);
  NSView<WebView> *view = [[NSClassFromString(@"WKWebView") alloc] initWithFrame:NSMakeRect(340, 12, 200, 100)];
  if (view) [self.status.superview addSubview:view];
  [view loadHTMLString:@"<p>A page</p>" baseURL:nil];
  self.status.stringValue = view ? @"Page requested" : @"No WebKit";
}

- (void)openFile:(id)__unused sender {
  NSOpenPanel *panel = [NSOpenPanel openPanel];
  panel.title = @"Open";
  // The fresh home, since a guarded folder would raise a dialog.
  panel.directoryURL = [NSURL fileURLWithPath:NSHomeDirectory()];
  [panel beginWithCompletionHandler:^(NSModalResponse __unused response){}];
}
@end

// Call once the main menu is built. The items answer in `status`.
void add_probes(NSTextField *status) {
  // A menu item does not retain its target.
  static Probes *probes;
  probes = [Probes new];
  probes.status = status;
  NSMenu *file = [NSApp.mainMenu itemWithTitle:@"File"].submenu, *menu = [[NSMenu alloc] initWithTitle:@"Probe"];
  [file addItemWithTitle:@"Open…" action:@selector(openFile:) keyEquivalent:@""].target = probes;
  [menu addItemWithTitle:@"Stale" action:@selector(chooseStale:) keyEquivalent:@""].target = probes;
  [menu addItemWithTitle:@"Keychain" action:@selector(storeSecret:) keyEquivalent:@""].target = probes;
  [menu addItemWithTitle:@"Display" action:@selector(checkDisplay:) keyEquivalent:@""].target = probes;
  [menu addItemWithTitle:@"Web" action:@selector(loadPage:) keyEquivalent:@""].target = probes;
  [NSApp.mainMenu addItemWithTitle:@"Probe" action:NULL keyEquivalent:@""].submenu = menu;
  // The last validation of Stale says disabled, and the next will not.
  [menu update];
  probes.isReady = YES;
}
