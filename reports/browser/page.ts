/** The report's own markup has these parts. */
export const part = <Kind = HTMLElement>(parent: Element, selector: string): Kind =>
  parent.querySelector(selector) as Kind;

export const parts = (parent: ParentNode, selector: string): HTMLElement[] => [
  ...parent.querySelectorAll<HTMLElement>(selector),
];
