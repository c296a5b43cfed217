import type { Role } from '../../../rig/model/elements.js';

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

export const isTextInput = (native: string): boolean => textInputs.includes(native);

export const portableRole = (native: string, multiLine: boolean): Role | undefined =>
  isTextInput(native) ? (multiLine ? 'textarea' : 'textfield') : portable.get(native);

/** AT-SPI's numbers. Unlike the names, they mean the same in every toolkit. */
export const roleNumbers = {
  comboBox: 11,
  filler: 20,
  label: 29,
  /** An icon view of GTK 3. */
  layeredPane: 30,
  list: 31,
  menu: 33,
  pageTab: 37,
  pageTabList: 38,
  passwordText: 40,
  popupMenu: 41,
  scrollBar: 48,
  scrollPane: 49,
  separator: 50,
  table: 55,
  columnHeader: 57,
  rowHeader: 58,
  treeTable: 66,
  viewport: 68,
  window: 69,
  documentWeb: 95,
  listBox: 98,
} as const;

export type RoleName = keyof typeof roleNumbers;

export const isRole = (role: number | undefined, ...names: RoleName[]): boolean =>
  names.some((name) => roleNumbers[name] === role);
