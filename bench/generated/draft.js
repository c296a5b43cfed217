// A healthy app with no habits, as widgets and scripts, for habits and a fault to change. apps/app.py lists the actions.
import { toolkits } from './toolkits.js';
import * as lists from './words.js';

const themes = [
  { ground: '#f6f5f4', card: '#ffffff', ink: '#1e1e1e', faint: '#d5d5d5', red: '#c01c28' },
  { ground: '#ffffff', card: '#e3ecf7', ink: '#10233f', faint: '#c3cfdf', red: '#b00020' },
  { ground: '#efefef', card: '#efefef', ink: '#000000', faint: '#cccccc', red: '#dd0000' },
  { ground: '#242424', card: '#383838', ink: '#f2f2f2', faint: '#575757', red: '#ff7b63' },
];
const mainSize = [560, 380];
const times = (length, make) => Array.from({ length }, make);

export class Draft {
  constructor(toolkitName, traits, { pick, between }) {
    this.toolkitName = toolkitName;
    this.toolkit = toolkits[toolkitName];
    this.traits = traits;
    this.theme = pick(themes);
    this.words = {
      product: pick(lists.products),
      opener: pick(lists.openers),
      closer: pick(lists.closers),
      panel: pick(lists.panels),
      headline: pick(lists.headlines),
      detail: pick(lists.details),
      typed: pick(lists.typed),
      unwanted: pick(lists.unwanted),
    };
    this.textSize = between(14, 17);
    this.panelSize = [between(320, 460), between(130, 170)];
    this.panelStyle = pick(['normal', 'dialog']);
    this.body = this.makeBody();
    this.main = this.window('main', 'normal', this.words.product, [0, 0, ...mainSize], [this.body]);
    this.panel = this.makePanel();

    const rounds = traits.warmup + traits.cycles;
    /** For each trigger, what the app does the first time, the second time and so on. */
    this.scripts = {
      start: times(traits.launches, () => [['add', this.main], ...this.becomeReady()]),
      open: times(rounds, () => [...this.showPanel(), ...this.showContent()]),
      close: times(rounds, () => this.hidePanel()),
      quit: [],
    };
  }

  label(text, box, more) {
    return { kind: 'label', text, box, ink: this.theme.ink, size: this.textSize, ...more };
  }

  group(id, box, ground, children = []) {
    return { id, kind: 'group', box, ground, children };
  }

  window(id, style, title, box, children) {
    return { id, kind: 'window', style, title, box, ground: this.theme.ground, children };
  }

  field() {
    return { id: 'field', kind: 'field', name: 'Subject', box: [180, 52, 200, 34] };
  }

  makeBody() {
    const children = [
      this.label(`My ${this.words.product}`, [16, 12, 300, 28]),
      { id: 'opener', kind: 'button', text: this.words.opener, trigger: 'open', box: [16, 52, 140, 34] },
    ];
    if (this.traits.types) children.push(this.field());
    return this.group('body', [0, 0, ...mainSize], this.theme.ground, children);
  }

  makePanel() {
    const { words, theme } = this;
    const [width, height] = this.panelSize;
    const content = this.group('content', [0, 0, width, height - 50], theme.card, [
      this.label(words.headline, [12, 10, width - 24, 28], { id: 'headline' }),
      this.label(words.detail, [12, 42, width - 24, 28]),
    ]);
    const closer = { kind: 'button', text: words.closer, trigger: 'close', box: [12, height - 44, 90, 34] };
    const card = this.group('card', [0, 0, width, height], theme.card, [content, closer]);
    if (this.traits.effect === 'window')
      return this.window('panel', this.panelStyle, words.panel, [620, 40, width, height], [card]);
    return { ...this.group('panel', [16, 100, width, height], theme.ground, [card]), name: words.panel };
  }

  addPanel(more) {
    return ['add', { ...this.panel, ...more }, this.traits.effect === 'window' ? 'main' : 'body'];
  }

  becomeReady() {
    const kept = this.traits.keepsPanel ? [this.addPanel({ isHidden: true })] : [];
    return [...kept, ['watch', 'opener', 'ready']];
  }

  showPanel() {
    return [this.traits.keepsPanel ? ['show', 'panel'] : this.addPanel()];
  }

  showContent() {
    return [
      ['remove', 'cover'],
      ['show', 'content'],
      ['watch', 'headline', 'drawn'],
    ];
  }

  hidePanel() {
    const actions = [
      ['remove', 'cover'],
      [this.traits.keepsPanel ? 'hide' : 'remove', 'panel'],
    ];
    // By pixels alone, a plan cannot clear the field.
    if (this.traits.types && this.toolkit.hasOnlyPixels)
      actions.push(['remove', 'field'], ['add', this.field(), 'body']);
    return actions;
  }

  /** Opens the panel with a stand-in. The content is either not there yet, or there and covered. */
  showStandIn(look, { pick, between, chance }) {
    const { theme } = this;
    const [width, height] = this.panelSize;
    const looks = {
      spinner: () => [{ kind: 'spinner', box: [pick([12, Math.round(width / 2) - 24]), 14, 48, 28] }],
      skeleton: () => [14, 46].map((y) => this.group(undefined, [12, y, between(140, width - 24), 18], theme.faint)),
      text: () => [this.label(pick(lists.waits), [12, 10, width - 24, 28])],
    };
    const coversButton = chance(0.5) && this.traits.closesBy === 'key';
    const cover = this.group('cover', [0, 0, width, coversButton ? height : height - 50], theme.card, looks[look]());
    return [...this.showPanel(), [pick(['show', 'hide']), 'content'], ['add', cover, 'card']];
  }

  /** A splash screen: the actions that `begin` it, and those that `end` it with the main window. */
  splash({ pick, chance }) {
    const { words, theme, traits } = this;
    const children = [this.label(`${words.product} 4`, [40, 40, 280, 40], { size: 26 })];
    if (chance(0.6)) children.push(this.label(pick(lists.waits), [40, 96, 280, 28]));
    if (chance(0.3)) children.push({ kind: 'spinner', box: [40, 140, 48, 24] });
    const isInside = traits.ready === 'element' && (chance(0.4) || !this.toolkit.windows.includes('splash'));
    if (isInside) {
      const screen = this.group('splash', [0, 0, ...mainSize], theme.card, children);
      return {
        begin: [['add', { ...this.main, children: [screen] }]],
        end: [['remove', 'splash'], ['add', this.body, 'main'], ...this.becomeReady()],
      };
    }
    const title = pick(traits.ready === 'title' ? ['', 'Starting'] : ['', 'Starting', words.product]);
    const swap = [
      ['add', this.main],
      ['remove', 'splash'],
    ];
    return {
      begin: [['add', this.window('splash', 'splash', title, [700, 400, 360, 200], children)]],
      end: [...(chance(0.5) ? swap : swap.reverse()), ...this.becomeReady()],
    };
  }

  /** The app as its program reads it. */
  get spec() {
    return { keys: { [this.traits.key.toLowerCase()]: 'open', escape: 'close' }, scripts: this.scripts };
  }
}
