import { type ElementFacts, portableRoles, type Role } from '../../../rig/model/elements.js';

const nativeNames: Record<Role, string[]> = {
  window: ['AXWindow', 'AXSheet', 'AXPopover'],
  button: ['AXButton', 'AXMenuButton', 'AXDisclosureTriangle'],
  checkbox: ['AXCheckBox'],
  radio: ['AXRadioButton'],
  combobox: ['AXComboBox', 'AXPopUpButton'],
  textfield: ['AXTextField'],
  textarea: ['AXTextArea'],
  password: ['AXSecureTextField'],
  text: ['AXStaticText', 'AXHeading'],
  link: ['AXLink'],
  image: ['AXImage'],
  slider: ['AXSlider'],
  progressbar: ['AXProgressIndicator', 'AXLevelIndicator'],
  scrollbar: ['AXScrollBar'],
  tab: ['AXTabButton'],
  list: ['AXList'],
  listitem: [],
  table: ['AXTable', 'AXOutline'],
  row: ['AXRow'],
  cell: ['AXCell'],
  toolbar: ['AXToolbar'],
  menubar: ['AXMenuBar'],
  menu: ['AXMenu'],
  menuitem: ['AXMenuItem', 'AXMenuBarItem'],
  group: ['AXGroup', 'AXSplitGroup', 'AXRadioGroup', 'AXScrollArea'],
};

/** The roles of the SDK, and those that web pages add. No selector matches a subrole. */
const sdkRoles = `
  AXApplication, AXBrowser, AXBusyIndicator, AXButton, AXCell, AXCheckBox, AXColorWell, AXColumn, AXComboBox,
  AXDateField, AXDateTimeArea, AXDisclosureTriangle, AXDockItem, AXDrawer, AXGrid, AXGroup, AXGrowArea, AXHandle,
  AXHeading, AXHelpTag, AXImage, AXIncrementor, AXLayoutArea, AXLayoutItem, AXLevelIndicator, AXLink, AXList,
  AXListMarker, AXMatte, AXMenu, AXMenuBar, AXMenuBarItem, AXMenuButton, AXMenuItem, AXOutline, AXPage, AXPopUpButton,
  AXPopover, AXProgressIndicator, AXRadioButton, AXRadioGroup, AXRelevanceIndicator, AXRow, AXRuler, AXRulerMarker,
  AXScrollArea, AXScrollBar, AXSheet, AXSlider, AXSplitGroup, AXSplitter, AXStaticText, AXSystemWide, AXTabGroup,
  AXTable, AXTextArea, AXTextField, AXTimeField, AXToolbar, AXUnknown, AXValueIndicator, AXWebArea, AXWindow
`
  .trim()
  .split(/,\s+/);

export const knownRoles = [...portableRoles.filter((role) => nativeNames[role].length > 0), ...sdkRoles];

/** What may be a window of its own on screen. */
export const surfaceRoles = ['AXWindow', 'AXSheet', 'AXPopover', 'AXMenu', 'AXHelpTag'];

const portable = new Map(
  Object.entries(nativeNames).flatMap(([role, names]) => names.map((name) => [name, role as Role])),
);

/** A subrole decides first: a password field is a text field, and a tab a radio button. */
export const portableRole = (role: string, subrole = ''): Role | undefined =>
  portable.get(subrole) ?? portable.get(role);

/** Of an Open or Save panel, as a window or as a sheet. */
export const filePanelId = /^(open|save)-panel$/;

export const windowButtons = /^AX(Close|Minimize|Zoom|FullScreen|Toolbar)Button$/;

export const pageAlert = 'AXApplicationAlertDialog';
const noticeSubroles = ['AXApplicationAlert', pageAlert];
const contentSubroles = ['AXApplicationLog', 'AXDocumentArticle'];

export const isDialog = (role: string, subrole: string): boolean =>
  role === 'AXSheet' || (role === 'AXWindow' && /^AX(System)?Dialog$/.test(subrole));

/** `childIds` is called only where it decides, since it asks the app. */
export function roleFrom(
  { native, source = {} }: Pick<ElementFacts['role'], 'native' | 'source'>,
  childIds: () => readonly string[],
): ElementFacts['role'] {
  const { subrole = '', description, within } = source;
  // NSAlert describes itself as an alert. In case that word is translated, its first button's identifier counts too.
  const isNSAlert = isDialog(native, subrole) && (description === 'alert' || childIds().includes('action-button-1'));
  return {
    native,
    portable: portableRole(native, subrole),
    isChrome: windowButtons.test(subrole),
    // Chromium gives its own bars the subrole of a page's alert dialog.
    isAlert: isNSAlert || (subrole === pageAlert && within === 'AXWebArea'),
    isNotice: noticeSubroles.includes(subrole),
    isStatus: subrole === 'AXApplicationStatus',
    isContent: contentSubroles.includes(subrole),
    isPage: native === 'AXWebArea',
    source,
  };
}
