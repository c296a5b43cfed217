// The app for Chromium. app.py lists the actions.
const spec = JSON.parse(decodeURIComponent(location.hash.slice(1)));
const widgets = new Map();
const counts = { open: 0, close: 0 };
let isDeaf = false;

const askHost = (...action) => console.log(`to the host: ${encodeURIComponent(JSON.stringify(action))}`);
const note = (event) => askHost('note', event, Date.now());
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function spin(ms) {
  for (const end = Date.now() + ms; Date.now() < end; );
}

const kinds = {
  window({ id, title }) {
    if (id !== 'main') return element('dialog', { ariaLabel: title });
    document.title = title;
    return element('main');
  },
  group: ({ name }) => element('div', { role: name && 'group' }),
  label: ({ text }) => element('div', { textContent: text }),
  notice: ({ text, isError }) => element('div', { textContent: text, role: isError ? 'alert' : 'status' }),
  button: ({ text, trigger: name }) => element('button', { textContent: text, onclick: () => trigger(name) }),
  field: () => element('input'),
  spinner: () => element('div', { className: 'spinner' }),
  drawing({ text, ink, size, box: [, , width, height] }) {
    const canvas = element('canvas', { width, height });
    Object.assign(canvas.getContext('2d'), { fillStyle: ink, font: `${size}px sans-serif` }).fillText(text, 2, 20);
    return canvas;
  },
};

function build(widget, parent) {
  const { id, kind, box, ground, ink, size, name, isHidden, style, children = [] } = widget;
  const made = kinds[kind](widget);
  const [left, top, width, height] = box.map((length) => `${length}px`);
  const isDialog = made instanceof HTMLDialogElement;
  made.classList.add('widget');
  Object.assign(made.style, { width, height, background: ground, color: ink, fontSize: size && `${size}px` });
  if (!isDialog) Object.assign(made.style, { left, top });
  if (name) made.ariaLabel = name;
  made.hidden = Boolean(isHidden);
  widgets.set(id, made);
  for (const child of children) build(child, made);
  parent.append(made);
  if (isDialog) made[style === 'dialog' ? 'showModal' : 'show']();
}

const actions = {
  add: (widget, parent) => build(widget, parent ? widgets.get(parent) : document.body),
  remove: (id) => widgets.get(id)?.remove(),
  show: (id) => widgets.get(id).toggleAttribute('hidden', false),
  hide: (id) => widgets.get(id).toggleAttribute('hidden', true),
  opacity: (id, share) => widgets.get(id).style.setProperty('opacity', share),
  alert: (_, text) => alert(text),
  deafen() {
    isDeaf = true;
  },
  later: (ms, script) => setTimeout(run, ms, script),
  load(ms, script) {
    const before = counts.open + counts.close;
    setTimeout(() => run(counts.open + counts.close === before ? script : []), ms);
  },
  note,
  watch: (_, event) => requestAnimationFrame(() => note(event)),
  block: spin,
  work: (busy, period) => new Worker(URL.createObjectURL(new Blob([`setInterval(${spin}, ${period}, ${busy})`]))),
  throw(message) {
    throw new TypeError(message);
  },
  exit: () => close(),
};

function run(script) {
  for (const [name, ...details] of script) {
    try {
      if (name in actions) actions[name](...details);
      else askHost(name, ...details);
    } catch (error) {
      if (name !== 'throw') note('bug');
      throw error;
    }
  }
}

const runScript = (name, time) => run(spec.scripts[name][time - 1] ?? spec.scripts[name].at(-1) ?? []);

function trigger(name) {
  if (!name) return;
  note(name);
  counts[name] += 1;
  runScript(name, counts[name]);
}

addEventListener('keydown', (event) => {
  if (!widgets.has('body')) return;
  const name = spec.keys[`${event.ctrlKey ? 'ctrl+' : ''}${event.key.toLowerCase()}`];
  if (name || isDeaf) event.preventDefault();
  if (isDeaf) note('fault');
  else trigger(name);
});

runScript('start', spec.launch);
