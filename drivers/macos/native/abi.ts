// The functions, variables and structs that the driver uses, as the macOS SDK declares them.

const framework = (name: string): string => `/System/Library/Frameworks/${name}.framework/${name}`;
const foundation = framework('CoreFoundation');
const graphics = framework('CoreGraphics');
const services = framework('ApplicationServices');
const carbon = framework('Carbon');
const coreServices = framework('CoreServices');
export const appKit = framework('AppKit');
const system = '/usr/lib/libSystem.B.dylib';
const objc = '/usr/lib/libobjc.A.dylib';

/** Each is a library, a result type and the argument types. */
export const functions = {
  CFRetain: [foundation, 'ptr', 'ptr'],
  CFRelease: [foundation, 'void', 'ptr'],
  CFEqual: [foundation, 'u8', 'ptr', 'ptr'],
  CFHash: [foundation, 'u64', 'ptr'],
  CFGetTypeID: [foundation, 'u64', 'ptr'],
  CFStringGetTypeID: [foundation, 'u64'],
  CFArrayGetTypeID: [foundation, 'u64'],
  CFDictionaryGetTypeID: [foundation, 'u64'],
  CFNumberGetTypeID: [foundation, 'u64'],
  CFBooleanGetTypeID: [foundation, 'u64'],
  CFAttributedStringGetTypeID: [foundation, 'u64'],
  CFAttributedStringGetString: [foundation, 'ptr', 'ptr'],
  CFStringCreateWithCString: [foundation, 'ptr', 'ptr', 'ptr', 'u32'],
  CFStringGetLength: [foundation, 'i64', 'ptr'],
  CFStringGetMaximumSizeForEncoding: [foundation, 'i64', 'i64', 'u32'],
  CFStringGetCString: [foundation, 'u8', 'ptr', 'ptr', 'i64', 'u32'],
  CFArrayCreate: [foundation, 'ptr', 'ptr', 'ptr', 'i64', 'ptr'],
  CFArrayGetCount: [foundation, 'i64', 'ptr'],
  CFArrayGetValueAtIndex: [foundation, 'ptr', 'ptr', 'i64'],
  CFDictionaryCreate: [foundation, 'ptr', 'ptr', 'ptr', 'ptr', 'i64', 'ptr', 'ptr'],
  CFDictionaryGetValue: [foundation, 'ptr', 'ptr', 'ptr'],
  CFNumberGetValue: [foundation, 'u8', 'ptr', 'i64', 'ptr'],
  CFBooleanGetValue: [foundation, 'u8', 'ptr'],
  CFDataGetBytePtr: [foundation, 'ptr', 'ptr'],
  CFMachPortCreateRunLoopSource: [foundation, 'ptr', 'ptr', 'ptr', 'i64'],
  CFMachPortInvalidate: [foundation, 'void', 'ptr'],
  CFRunLoopGetCurrent: [foundation, 'ptr'],
  CFRunLoopAddSource: [foundation, 'void', 'ptr', 'ptr', 'ptr'],
  CFRunLoopRunInMode: [foundation, 'i32', 'ptr', 'f64', 'u8'],

  CGMainDisplayID: [graphics, 'u32'],
  CGDisplayBounds: [graphics, 'CGRect', 'u32'],
  CGWindowListCopyWindowInfo: [graphics, 'ptr', 'u32', 'u32'],
  CGRectMakeWithDictionaryRepresentation: [graphics, 'bool', 'ptr', 'ptr'],
  CGSessionCopyCurrentDictionary: [graphics, 'ptr'],
  CGPreflightScreenCaptureAccess: [graphics, 'bool'],
  CGRequestScreenCaptureAccess: [graphics, 'bool'],
  CGPreflightPostEventAccess: [graphics, 'bool'],
  CGRequestPostEventAccess: [graphics, 'bool'],
  CGEventCreateKeyboardEvent: [graphics, 'ptr', 'ptr', 'u16', 'bool'],
  CGEventKeyboardSetUnicodeString: [graphics, 'void', 'ptr', 'u64', 'ptr'],
  CGEventCreateMouseEvent: [graphics, 'ptr', 'ptr', 'u32', 'CGPoint', 'u32'],
  CGEventCreateScrollWheelEvent2: [graphics, 'ptr', 'ptr', 'u32', 'u32', 'i32', 'i32', 'i32'],
  CGEventSetLocation: [graphics, 'void', 'ptr', 'CGPoint'],
  CGEventSetFlags: [graphics, 'void', 'ptr', 'u64'],
  CGEventSetIntegerValueField: [graphics, 'void', 'ptr', 'u32', 'i64'],
  CGEventPostToPid: [graphics, 'void', 'i32', 'ptr'],
  CGEventPost: [graphics, 'void', 'u32', 'ptr'],
  CGPreflightListenEventAccess: [graphics, 'bool'],
  CGEventTapCreateForPid: [graphics, 'ptr', 'i32', 'u32', 'u32', 'u64', 'ptr', 'ptr'],
  CGEventTapEnable: [graphics, 'void', 'ptr', 'bool'],
  CGEventGetFlags: [graphics, 'u64', 'ptr'],
  CGEventGetLocation: [graphics, 'CGPoint', 'ptr'],
  CGEventGetIntegerValueField: [graphics, 'i64', 'ptr', 'u32'],
  CGEventKeyboardGetUnicodeString: [graphics, 'void', 'ptr', 'u64', 'ptr', 'ptr'],

  AXIsProcessTrusted: [services, 'u8'],
  AXIsProcessTrustedWithOptions: [services, 'u8', 'ptr'],
  AXUIElementGetTypeID: [services, 'u64'],
  AXUIElementCreateApplication: [services, 'ptr', 'i32'],
  AXUIElementCreateSystemWide: [services, 'ptr'],
  AXUIElementSetMessagingTimeout: [services, 'i32', 'ptr', 'f32'],
  AXUIElementCopyMultipleAttributeValues: [services, 'i32', 'ptr', 'ptr', 'u32', 'ptr'],
  AXUIElementGetAttributeValueCount: [services, 'i32', 'ptr', 'ptr', 'ptr'],
  AXUIElementCopyAttributeValues: [services, 'i32', 'ptr', 'ptr', 'i64', 'i64', 'ptr'],
  AXUIElementIsAttributeSettable: [services, 'i32', 'ptr', 'ptr', 'ptr'],
  AXUIElementSetAttributeValue: [services, 'i32', 'ptr', 'ptr', 'ptr'],
  AXUIElementCopyActionNames: [services, 'i32', 'ptr', 'ptr'],
  AXUIElementPerformAction: [services, 'i32', 'ptr', 'ptr'],
  AXUIElementGetPid: [services, 'i32', 'ptr', 'ptr'],
  AXUIElementCopyElementAtPosition: [services, 'i32', 'ptr', 'f32', 'f32', 'ptr'],
  AXValueGetTypeID: [services, 'u64'],
  AXValueGetType: [services, 'u32', 'ptr'],
  AXValueGetValue: [services, 'u8', 'ptr', 'u32', 'ptr'],
  AXValueCreate: [services, 'ptr', 'u32', 'ptr'],
  GetProcessForPID: [services, 'i32', 'i32', 'ptr'],
  SetFrontProcessWithOptions: [services, 'i32', 'ptr', 'u32'],
  TransformProcessType: [services, 'i32', 'ptr', 'u32'],
  NSApplicationLoad: [appKit, 'u8'],

  TISCopyCurrentKeyboardLayoutInputSource: [carbon, 'ptr'],
  TISCopyCurrentASCIICapableKeyboardLayoutInputSource: [carbon, 'ptr'],
  TISGetInputSourceProperty: [carbon, 'ptr', 'ptr', 'ptr'],
  LMGetKbdType: [carbon, 'u8'],
  IsSecureEventInputEnabled: [carbon, 'u8'],
  UCKeyTranslate: [coreServices, 'i32', 'ptr', 'u16', 'u16', 'u32', 'u32', 'u32', 'ptr', 'u64', 'ptr', 'ptr'],

  proc_listpids: [system, 'i32', 'u32', 'u32', 'ptr', 'i32'],
  proc_pidinfo: [system, 'i32', 'i32', 'i32', 'u64', 'ptr', 'i32'],
  proc_pidpath: [system, 'i32', 'i32', 'ptr', 'u32'],
  proc_pid_rusage: [system, 'i32', 'i32', 'i32', 'ptr'],
  // Private, so it may be absent.
  responsibility_get_pid_responsible_for_pid: [system, 'i32', 'i32'],
  mach_timebase_info: [system, 'i32', 'ptr'],
  notify_register_check: [system, 'u32', 'ptr', 'ptr'],
  notify_check: [system, 'u32', 'i32', 'ptr'],
  notify_cancel: [system, 'u32', 'i32'],
  kqueue: [system, 'i32'],
  kevent: [system, 'i32', 'i32', 'ptr', 'i32', 'ptr', 'i32', 'ptr'],
  sysctl: [system, 'i32', 'ptr', 'u32', 'ptr', 'ptr', 'ptr', 'u64'],

  objc_getClass: [objc, 'ptr', 'ptr'],
  sel_registerName: [objc, 'ptr', 'ptr'],
  objc_autoreleasePoolPush: [objc, 'ptr'],
  objc_autoreleasePoolPop: [objc, 'void', 'ptr'],
  // A name with a colon is a message: `objc_msgSend`, bound with this signature.
  'runningApplicationWithProcessIdentifier:': [objc, 'ptr', 'ptr', 'ptr', 'i32'],
  'activateWithOptions:': [objc, 'u8', 'ptr', 'ptr', 'u64'],
} as const;

/** `value` is the pointer stored at a symbol, and `address` the symbol's own. */
export const variables = {
  kCFBooleanTrue: [foundation, 'value'],
  kCFRunLoopDefaultMode: [foundation, 'value'],
  kCFTypeArrayCallBacks: [foundation, 'address'],
  kCFTypeDictionaryKeyCallBacks: [foundation, 'address'],
  kCFTypeDictionaryValueCallBacks: [foundation, 'address'],
  kAXTrustedCheckOptionPrompt: [services, 'value'],
  kTISPropertyUnicodeKeyLayoutData: [carbon, 'value'],
} as const;

export const structs = {
  CGPoint: { size: 16, fields: { x: [0, 'f64'], y: [8, 'f64'] } },
  CGSize: { size: 16, fields: { width: [0, 'f64'], height: [8, 'f64'] } },
  CGRect: { size: 32, fields: { x: [0, 'f64'], y: [8, 'f64'], width: [16, 'f64'], height: [24, 'f64'] } },
  ProcessSerialNumber: { size: 8, fields: { highLongOfPSN: [0, 'u32'], lowLongOfPSN: [4, 'u32'] } },
  kevent: {
    size: 32,
    fields: { ident: [0, 'u64'], filter: [8, 'i16'], flags: [10, 'u16'], fflags: [12, 'u32'], data: [16, 'i64'] },
  },
  timespec: { size: 16, fields: {} },
  proc_fdinfo: { size: 8, fields: {} },
  proc_taskinfo: { size: 96, fields: { pti_threadnum: [84, 'i32'] } },
  rusage_info_v4: {
    size: 296,
    fields: {
      ri_user_time: [16, 'u64'],
      ri_system_time: [24, 'u64'],
      ri_interrupt_wkups: [40, 'u64'],
      ri_phys_footprint: [72, 'u64'],
      ri_child_user_time: [96, 'u64'],
      ri_child_system_time: [104, 'u64'],
    },
  },
  mach_timebase_info: { size: 8, fields: { numer: [0, 'u32'], denom: [4, 'u32'] } },
  proc_bsdinfo: {
    size: 136,
    fields: {
      pbi_status: [4, 'u32'],
      pbi_xstatus: [8, 'u32'],
      pbi_ppid: [16, 'u32'],
      pbi_comm: [48, 'u8'],
      pbi_pgid: [100, 'u32'],
      pbi_start_tvsec: [120, 'u64'],
      pbi_start_tvusec: [128, 'u64'],
    },
  },
} as const;
