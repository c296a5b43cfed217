import { part, parts } from './page.js';

/** A list takes one press of Tab, however long it is. */
const makeStop = (all: HTMLElement[], chosen?: HTMLElement): void => {
  for (const one of all) one.tabIndex = one === chosen ? 0 : -1;
};
const moveByKeys = (all: HTMLElement[], shown: () => HTMLElement[]): void => {
  for (const one of all) {
    one.addEventListener('focus', () => makeStop(all, one));
    one.addEventListener('keydown', (event) => {
      const list = shown();
      const at = list.indexOf(one);
      const next = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: list.length - 1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      list[next]?.focus();
    });
  }
};

const enableSteps = (trace: HTMLElement): void => {
  const [tabs, panels] = [parts(trace, '[role=tab]'), parts(trace, '[role=tabpanel]')];
  const select = (chosen?: HTMLElement): void => {
    for (const tab of tabs) tab.setAttribute('aria-selected', String(tab === chosen));
    for (const [index, panel] of panels.entries()) panel.hidden = tabs[index] !== chosen;
    makeStop(tabs, chosen);
  };
  // On a narrow screen each panel is under its own tab, and one that closes moves the tabs after it.
  const choose = (tab: HTMLElement): void => {
    const { top } = tab.getBoundingClientRect();
    select(tab);
    scrollBy(0, tab.getBoundingClientRect().top - top);
  };
  const reveal = (tab: HTMLElement): void => {
    if (getComputedStyle(part(trace, '.steps')).display !== 'contents') return;
    const shots = panels[tabs.indexOf(tab)]?.querySelector('.shots');
    for (const one of [shots, tab]) one?.scrollIntoView({ block: 'nearest' });
  };
  for (const tab of tabs) {
    // Safari gives a button no focus when it is clicked.
    for (const type of ['focus', 'click']) tab.addEventListener(type, () => choose(tab));
    for (const type of ['click', 'keyup']) tab.addEventListener(type, () => reveal(tab));
  }
  moveByKeys(tabs, () => tabs);
  select(tabs.at(-1));
};

const enableTree = (trace: HTMLElement, field: HTMLInputElement): void => {
  const [rows, status] = [parts(trace, '.tree button'), part(trace, 'output')];
  const shown = (): HTMLElement[] => rows.filter((row) => !row.parentElement?.hidden);
  field.addEventListener('input', () => {
    const words = field.value.toLowerCase().split(/\s+/);
    for (const row of rows)
      row.parentElement?.toggleAttribute(
        'hidden',
        !words.every((word) => row.textContent.toLowerCase().includes(word)),
      );
    status.textContent = `${shown().length} of ${rows.length} elements`;
    makeStop(rows, shown()[0]);
  });
  for (const row of rows) {
    row.addEventListener('click', async () => {
      const selector = part(row, 'code');
      try {
        await navigator.clipboard.writeText(selector.textContent);
        status.textContent = `Copied ${selector.textContent}`;
      } catch {
        getSelection()?.selectAllChildren(selector);
        status.textContent = 'The browser did not let this page copy. The selector is selected: copy it yourself.';
      }
    });
  }
  moveByKeys(rows, shown);
  makeStop(rows, rows[0]);
};

for (const trace of parts(document, '.trace')) {
  enableSteps(trace);
  for (const field of trace.querySelectorAll('input')) enableTree(trace, field);
}
