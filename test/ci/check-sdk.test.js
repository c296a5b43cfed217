import test from 'ava';
import { checkBindings } from '../../ci/evidence/check-bindings.js';
import { checkObjectiveC } from '../../ci/evidence/check-objective-c.js';
import { Findings } from '../../ci/evidence/findings.js';
import { Sdk } from '../../ci/evidence/objc2.js';
import { inProject, sandbox } from '../support/sandbox.js';

const graphics = `
pub type CGLampID = u32;
pub const kCGLampBit: c_uint = 3;
pub const kCGLampMask: c_uint = 1 << kCGLampBit;
pub struct CGLampMode(pub i32);
impl CGLampMode {
    /// Not #[deprecated], whatever a comment says.
    #[doc(alias = "kCGLampModeOff")]
    pub const Off: Self = Self(-1);
}
extern "C" {
    pub static kCGLampName: &'static CFString;
}
#[deprecated = "Use [CGLampSet]; it dims"]
#[inline]
pub fn CGLampLight() {
    extern "C-unwind" {
        fn CGLampLight();
    }
}
#[inline]
pub fn set(lamp: CGLampID) -> bool {
    extern "C-unwind" {
        fn CGLampSet(
            lamp: CGLampID,
            mode: CGLampMode,
            options: Option<&CFDictionary<CFString, CFType>>,
        ) -> Boolean;
    }
}
`;

const appKit = `
extern_class!(
    #[unsafe(super(NSObject))]
    pub struct NSLamp;
);
impl NSLamp {
    extern_methods!(
        #[unsafe(method(isLit))]
        pub fn isLit(&self) -> bool;
        #[unsafe(method(dimTo:error:_))]
        pub fn dimTo_error(&self, level: CGFloat) -> Result<(), Retained<NSError>>;
        #[deprecated]
        #[unsafe(method(setWick:))]
        pub fn setWick(&self, wick: NSInteger);
        #[deprecated]
        #[unsafe(method(flicker))]
        pub fn flicker(&self);
    );
}
impl NSCandle {
    extern_methods!(
        #[unsafe(method(flicker))]
        pub fn flicker(&self);
    );
}
`;

const library = '/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics';

function findingsOf(t, check, ...subjects) {
  const box = sandbox(t);
  box.write('sdk/CoreGraphics/CGLamp.rs', graphics);
  box.write('sdk/AppKit/NSLamp.rs', appKit);
  const findings = new Findings();
  check(new Sdk(box.path('sdk')), findings, ...subjects);
  return {
    passed: Object.fromEntries(findings.passed),
    failures: [...findings.failures],
    unchecked: [...findings.unchecked.values()].flatMap((names) => [...names]),
  };
}

test('bindings that agree pass, and those that the SDK cannot decide are listed', (t) => {
  const found = findingsOf(t, checkBindings, {
    functions: { CGLampSet: [library, 'u8', 'u32', 'i32', 'ptr'], kqueue: ['/usr/lib/libSystem.B.dylib', 'i32'] },
    variables: { kCGLampName: [library, 'value'] },
    constants: { kCGLampMask: 8, kCGLampModeOff: -1, kCGLampKey: 'Lamp' },
  });
  t.deepEqual(found, {
    passed: { functions: 1, variables: 1, constants: 2 },
    failures: [],
    unchecked: ['kqueue', 'kCGLampKey'],
  });
});

test('a binding that differs, is deprecated or is gone fails', (t) => {
  const { failures } = findingsOf(t, checkBindings, {
    functions: {
      CGLampSet: [library, 'bool', 'u32', 'i32', 'ptr'],
      CGLampLight: [library, 'void'],
      CGLampGet: [library],
    },
    variables: { kCGLampName: [library, 'address'] },
    constants: { kCGLampMask: 4, kCGLampModeOn: 1 },
  });
  t.deepEqual(failures, [
    'CGLampSet: the driver has bool,u32,i32,ptr, and the SDK u8,u32,i32,ptr.',
    'CGLampLight is deprecated.',
    'CGLampGet is not in the SDK.',
    'kCGLampName: the driver has address, and the SDK value.',
    'kCGLampMask: the driver has 4, and the SDK 8.',
    'kCGLampModeOn is not in the SDK.',
  ]);
});

test("a program's own methods, its strings and its indexes are not taken for the SDK's", (t) => {
  const source = `@implementation Desk
- (void)glow:(NSLamp *)lamp {
  // NSGone
  [lamp dimTo:lamp.lit ? levels[count - last] : 0 error:NULL];
  [self glow:lamps[@"NSGone"]];
}
@end
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
void old(void) { CGLampLight(); }`;
  t.deepEqual(findingsOf(t, checkObjectiveC, { 'desk.m': source }), {
    passed: { 'classes, types, functions and constants': 1, selectors: 2 },
    failures: [],
    unchecked: ['CGLampLight'],
  });
});

test('a program fails for what is gone or deprecated, also where another class has a namesake', (t) => {
  const source = `#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#pragma clang diagnostic pop
void glow(NSLamp *lamp, NSTorch *torch) {
  CGLampLight();
  [lamp dimTo:1];
  [lamp flicker];
  lamp.wick = 2;
}`;
  t.deepEqual(findingsOf(t, checkObjectiveC, { 'desk.m': source }).failures, [
    'desk.m: NSTorch is not in the SDK.',
    'desk.m: CGLampLight is deprecated.',
    'desk.m: dimTo: is not in the SDK.',
    'desk.m: flicker is deprecated.',
    'desk.m: setWick: is deprecated.',
  ]);
});

test("the script fails on an empty folder, and on an SDK that lacks the project's names", async (t) => {
  const box = sandbox(t);
  const check = (folder) => box.command([box.path(folder)], { entry: inProject('ci/check-sdk.js') }).done;
  const empty = await check('tmp');
  t.is(empty.code, 1);
  t.regex(empty.stdout, /Nothing was checked/);
  box.write('sdk/AppKit/NSLamp.rs', appKit);
  const { code, stdout } = await check('sdk');
  t.is(code, 1);
  for (const name of ['CGEventPost', 'NSWindow', 'SCStream']) t.regex(stdout, new RegExp(`${name} is not in the SDK`));
  t.is((await check('nowhere')).code, 2);
});
