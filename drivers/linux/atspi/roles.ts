import type { ElementFacts, Role } from '../../../rig/model/elements.js';

/** AT-SPI's role names, and GTK 4's own, under the portable role that each has. */
const nativeNames: Partial<Record<Role, string[]>> = {
  // GTK 4.12 and 4.14 call a window an application.
  window: ['frame', 'dialog', 'window', 'application', 'alert', 'alert dialog', 'file chooser'],
  button: ['push button', 'toggle button', 'button', 'push button menu'],
  checkbox: ['check box', 'checkbox', 'switch'],
  radio: ['radio button', 'radio'],
  combobox: ['combo box'],
  password: ['password text'],
  text: ['label', 'static', 'heading', 'paragraph', 'caption'],
  link: ['link'],
  image: ['image', 'icon', 'img'],
  slider: ['slider'],
  progressbar: ['progress bar', 'level bar', 'meter'],
  scrollbar: ['scroll bar'],
  tab: ['page tab', 'tab'],
  list: ['list', 'list box'],
  listitem: ['list item', 'tree item'],
  table: ['table', 'tree table', 'tree', 'grid', 'tree grid'],
  row: ['table row', 'row'],
  cell: ['table cell', 'cell', 'grid cell'],
  toolbar: ['tool bar'],
  menubar: ['menu bar'],
  menu: ['menu', 'popup menu'],
  menuitem: ['menu item', 'check menu item', 'radio menu item', 'menu item checkbox', 'menu item radio'],
  group: ['panel', 'filler', 'group', 'grouping', 'section', 'generic'],
};

const textInputs = ['text', 'entry', 'text box', 'search box', 'spin button'];
const portable = new Map(
  Object.entries(nativeNames).flatMap(([role, names]) => names.map((name) => [name, role as Role])),
);

const notices = ['alert', 'notification', 'info bar'];
const contents = ['log', 'terminal', 'article', 'comment', 'block quote', 'page', 'document text', 'document email'];

/** An alert inside a window is a toast or a banner, unless its toolkit knows better. */
export const purposeOf = (
  native: string,
  isTop: boolean,
): Pick<ElementFacts['role'], 'isAlert' | 'isNotice' | 'isStatus' | 'isContent'> => ({
  isAlert: native === 'alert' && isTop,
  isNotice: notices.includes(native),
  isStatus: /^status ?(bar)?$/.test(native),
  isContent: contents.includes(native),
});

export const isTextInput = (native: string): boolean => textInputs.includes(native);

export const portableRole = (native: string, multiLine: boolean): Role | undefined =>
  isTextInput(native) ? (multiLine ? 'textarea' : 'textfield') : portable.get(native);

/** AT-SPI's numbers. Unlike the names, they mean the same in every toolkit. */
export const roleNumbers = {
  alert: 2,
  animation: 3,
  checkBox: 7,
  checkMenuItem: 8,
  comboBox: 11,
  dialog: 16,
  fileChooser: 19,
  filler: 20,
  frame: 23,
  icon: 26,
  image: 27,
  label: 29,
  /** An icon view of GTK 3. */
  layeredPane: 30,
  list: 31,
  listItem: 32,
  menu: 33,
  menuBar: 34,
  menuItem: 35,
  pageTab: 37,
  pageTabList: 38,
  panel: 39,
  passwordText: 40,
  popupMenu: 41,
  progressBar: 42,
  pushButton: 43,
  radioButton: 44,
  radioMenuItem: 45,
  rootPane: 46,
  scrollBar: 48,
  scrollPane: 49,
  separator: 50,
  slider: 51,
  spinButton: 52,
  splitPane: 53,
  table: 55,
  tableCell: 56,
  columnHeader: 57,
  rowHeader: 58,
  text: 61,
  toggleButton: 62,
  toolBar: 63,
  tree: 65,
  treeTable: 66,
  viewport: 68,
  window: 69,
  paragraph: 73,
  application: 75,
  entry: 79,
  caption: 81,
  heading: 83,
  section: 85,
  link: 88,
  tableRow: 90,
  treeItem: 91,
  documentWeb: 95,
  listBox: 98,
  grouping: 99,
  levelBar: 103,
  static: 116,
  pushButtonMenu: 129,
  switch: 130,
} as const;

export type RoleName = keyof typeof roleNumbers;

export const isRole = (role: number | undefined, ...names: RoleName[]): boolean =>
  names.some((name) => roleNumbers[name] === role);

export const toggles: RoleName[] = [
  'checkBox',
  'checkMenuItem',
  'radioButton',
  'radioMenuItem',
  'toggleButton',
  'switch',
];
export const lists: RoleName[] = ['list', 'listBox', 'table', 'tree', 'treeTable'];

const controls: RoleName[] = [
  ...(['pushButton', 'pushButtonMenu', 'toggleButton', 'checkBox', 'radioButton', 'switch', 'comboBox'] as const),
  ...(['text', 'entry', 'passwordText', 'spinButton', 'slider', 'link', 'pageTab'] as const),
  ...(['menuItem', 'checkMenuItem', 'radioMenuItem', 'listItem', 'treeItem', 'tableRow', 'tableCell'] as const),
];

/** Whether an element of this role takes the clicks on it. */
export const isControl = (role: number | undefined): boolean => isRole(role, ...controls);

/** For a toolkit that gives only the number, as AccessKit does. */
export function nameOfRole(role: number): string {
  const [name = `role ${role}`] = Object.entries(roleNumbers).find(([, number]) => number === role) ?? [];
  return name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}
