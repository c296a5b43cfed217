// A healthy app may answer with a general failure for an attribute that an element does not have: TextEdit's text view
// for its description, and Finder's window for its value. Where the element should have it, that could hide a fault.

const withValue = [
  ...['AXStaticText', 'AXHeading', 'AXTextField', 'AXSecureTextField', 'AXTextArea', 'AXComboBox', 'AXPopUpButton'],
  ...['AXCheckBox', 'AXRadioButton', 'AXSwitch', 'AXToggle', 'AXTabButton', 'AXDisclosureTriangle'],
  ...['AXSlider', 'AXIncrementor', 'AXScrollBar', 'AXValueIndicator', 'AXColorWell'],
  ...['AXProgressIndicator', 'AXLevelIndicator', 'AXRelevanceIndicator'],
  ...['AXDateField', 'AXTimeField', 'AXDateTimeArea'],
];
const titledControls = [
  ...['AXButton', 'AXMenuButton', 'AXPopUpButton', 'AXCheckBox', 'AXRadioButton', 'AXLink'],
  ...['AXMenuItem', 'AXMenuBarItem'],
];
const controls = [
  ...titledControls,
  ...['AXTextField', 'AXTextArea', 'AXComboBox', 'AXDisclosureTriangle', 'AXSlider', 'AXIncrementor', 'AXColorWell'],
  ...['AXDateField', 'AXTimeField', 'AXDateTimeArea'],
];

/** The roles and subroles that must answer for an attribute. Every element must answer for one that is not here. */
const mustAnswer: Record<string, readonly string[]> = {
  Subrole: [],
  Identifier: [],
  Description: [],
  TitleUIElement: [],
  PlaceholderValue: [],
  Help: [],
  MinValue: ['AXSlider'],
  MaxValue: ['AXSlider'],
  SelectedTextRange: ['AXTextField', 'AXTextArea'],
  Minimized: [],
  FullScreen: [],
  ZoomButton: [],
  Header: [],
  // Without these, each child is asked.
  VisibleRows: [],
  VisibleChildren: [],
  Value: withValue,
  Title: [...titledControls, 'AXWindow', 'AXHelpTag'],
  Enabled: controls,
  Focused: [...controls, 'AXTable', 'AXOutline', 'AXList', 'AXBrowser', 'AXWebArea'],
  Selected: ['AXRow', 'AXCell', 'AXMenuItem', 'AXMenuBarItem'],
  Expanded: ['AXRow', 'AXComboBox', 'AXPopUpButton', 'AXMenuButton', 'AXDisclosureTriangle'],
};

/** Whether a general failure only means that an element lacks an attribute. `roles` asks the app, so it comes last. */
export function mayLack(attribute: string, roles: () => readonly string[]): boolean {
  const strict = mustAnswer[attribute];
  return strict !== undefined && (strict.length === 0 || !roles().some((role) => strict.includes(role)));
}
