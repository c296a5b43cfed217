/** A driver's handle for an element: equal for the same element each time it is reached. */
export type ElementRef = string;

export const portableRoles = [
  'window',
  'button',
  'checkbox',
  'radio',
  'combobox',
  'textfield',
  'textarea',
  'password',
  'text',
  'link',
  'image',
  'slider',
  'progressbar',
  'scrollbar',
  'tab',
  'list',
  'listitem',
  'table',
  'row',
  'cell',
  'toolbar',
  'menubar',
  'menu',
  'menuitem',
  'group',
] as const;

export type Role = (typeof portableRoles)[number];

export interface ElementFacts {
  /**
   * `isChrome` marks what the system adds to a window, such as its close button.
   * `isAlert` marks the top of a message box, which may be inside a window.
   * `isNotice` marks a toast, a message bar or a live region for alerts.
   * `isContent` marks a log, a terminal or an article: its text is not the app's own word.
   * `isPage` marks the top of a web page.
   * `masking` marks a field of another role than `password` that hides its text, or may do so without telling.
   * `untold` is a fact that the toolkit does not give for this element, so that it reads as enabled or as empty.
   * `source` is what else a driver made these of, so that a dump can be read again.
   */
  role: {
    portable?: Role;
    native: string;
    isChrome?: boolean;
    isAlert?: boolean;
    isNotice?: boolean;
    /** A status bar, or a live region of a page. */
    isStatus?: boolean;
    isContent?: boolean;
    isPage?: boolean;
    masking?: 'always' | 'possible';
    untold?: 'enabled' | 'value';
    source?: Record<string, string>;
  };
  name: string;
  /** Comes with a `name` that is only the class of an unnamed widget. It is that class in words: `menu button`. */
  genericName?: string;
  /** What a screen reader would call it: its name, or else a label that is tied to it, or its placeholder. */
  label: string;
  /** What it says of itself beside its name, which is often its tooltip. */
  description: string;
  id: string;
  value: string;
  /** The part of `value` that is selected. */
  selection: string;
  /** Undefined for an element whose value is no number in a range. */
  number: number | undefined;
  min: number | undefined;
  max: number | undefined;
  showing: boolean;
  /** Not showing, but only because it is scrolled out of sight. */
  outOfSight: boolean;
  /** Whether a walk would still get here. Some toolkits leave an element as it was when its container is hidden. */
  reachable: boolean;
  focused: boolean;
  editable: boolean;
  enabled: boolean;
  /** These three are undefined for an element that cannot be so, such as a label. */
  checked: boolean | 'mixed' | undefined;
  selected: boolean | undefined;
  expanded: boolean | undefined;
}

/** The facts that a selector gives as true or false. */
export const states = ['focused', 'editable', 'enabled', 'checked', 'selected', 'expanded'] as const;
export type State = (typeof states)[number];

export type Fact = Exclude<keyof ElementFacts, 'genericName'>;

export interface TreeNode {
  ref: ElementRef;
  facts: Partial<ElementFacts>;
  parent?: TreeNode;
  /** When its facts were read, by `now()`. */
  readAt: number;
  /** It holds elements, scrolled out of sight, that the walk did not list. */
  isPartial?: boolean;
  /** The app kept replacing its children, so some were not read. */
  isChanging?: boolean;
  /** What the app answered with an error, and the last such error. */
  unreadable?: { parts: (Fact | 'children')[]; reason: string };
}

export const roleOf = ({ facts }: TreeNode): Role | undefined => facts.role?.portable;
export const ancestorsOf = ({ parent }: TreeNode): TreeNode[] => (parent ? [parent, ...ancestorsOf(parent)] : []);
