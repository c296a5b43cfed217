export const style = `
:root { color-scheme: light dark; --ground: #fff; --card: #f6f7f9; --ink: #1c2128; --faint: #59636e; --rule: #d8dde3;
  --passed: #146c2e; --failed: #c01c28; --blocked: #8a5a00; --data: #0b63ce; --other: #8c959f; }
@media (prefers-color-scheme: dark) {
  :root { --ground: #101418; --card: #1a2027; --ink: #e6edf3; --faint: #9ea7b1; --rule: #333c46;
    --passed: #56d364; --failed: #ff8078; --blocked: #e3b341; --data: #62aeff; --other: #768390; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 68rem; padding: 1.25rem 1rem 4rem; background: var(--ground); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 2rem; }
h2 { margin: 2.5rem 0 .75rem; padding-top: 1rem; border-top: 1px solid var(--rule); font-size: 1.35rem; }
h3 { margin: 1.5rem 0 .5rem; font-size: 1rem; }
p, ul { margin: .35rem 0; }
a { color: inherit; }
:focus-visible { outline: 2px solid var(--data); outline-offset: 2px; }
.passed, .improved { --tone: var(--passed); }
.failed, .regressed { --tone: var(--failed); }
.blocked, .inconclusive, .interrupted, .running, .warning, .allowed { --tone: var(--blocked); }
.unchanged { --tone: var(--data); } .not.measured { --tone: var(--faint); }
.mark, .verdict { color: var(--tone); font-weight: 700; }
.faint, caption { color: var(--faint); font-size: .87rem; }
header > p:first-of-type { font-size: 1.15rem; }
.card, figure { margin: 0; padding: .8rem 1rem; border-radius: .5rem; background: var(--card); min-width: 0; }
.problem { margin: 1rem 0; border-left: .3rem solid var(--tone); }
.problem h3 { margin: 0; font-size: 1.1rem; }
.reason, .tree b, .tree code { white-space: pre-wrap; }
pre { margin: .5rem 0; padding: .4rem .6rem; border-radius: .3rem; background: var(--ground); white-space: pre-wrap; }
.checks { padding: 0; list-style: none; }
.checks li { display: flex; gap: .5rem; }
.grid { display: grid; gap: .75rem; margin: .75rem 0; grid-template-columns: repeat(auto-fill, minmax(min(100%, 26rem), 1fr));
  align-items: start; }
.pictures { display: flex; flex-wrap: wrap; gap: .75rem; }
.pictures figure { flex: 0 1 auto; max-width: 100%; padding: 0; background: none; }
.pictures figure:not(:only-child) { flex-basis: 20rem; }
img { display: block; max-width: 100%; max-height: 26rem; border: 1px solid var(--rule); }
.filmstrip { margin: .75rem 0; }
.filmstrip ol { display: flex; flex-wrap: wrap; gap: .5rem; margin: .5rem 0 0; padding: 0; list-style: none; }
.filmstrip li { flex: 1 1 9rem; max-width: 18rem; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; margin: .5rem 0; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: .3rem .9rem .3rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { color: var(--faint); font-size: .87rem; font-weight: 500; }
tr > :first-child { position: sticky; left: 0; background: var(--behind, var(--ground)); }
td:first-child { min-width: 6.5rem; max-width: 45vw; overflow-wrap: anywhere; } .card, figure { --behind: var(--card); }
.number { text-align: right; white-space: nowrap; } th.number { white-space: normal; }
.checks summary { margin: 0; color: var(--faint); } .links { display: flex; flex-wrap: wrap; gap: 0 .75rem; align-items: baseline; }
.overview { margin: 1rem 0; padding: 0; list-style: none; }
.overview > li { display: flex; flex-wrap: wrap; gap: 0 1rem; padding: .5rem 0; border-top: 1px solid var(--rule); }
.overview > li > :first-child { flex: 0 0 12rem; font-weight: 600; }
.overview > li > :last-child { flex: 1 1 20rem; }
dl { display: grid; grid-template-columns: minmax(6rem, max-content) 1fr; gap: .2rem 1rem; }
dt { color: var(--faint); } dd { margin: 0; }
summary { margin: .5rem 0; cursor: pointer; }
.plot { display: flex; gap: .6rem; padding: .9rem .5rem 1.6rem 4.2rem; }
.plot > svg { flex: 1; min-width: 0; height: 9rem; overflow: visible; }
.plot > svg.beside { flex: 0 0 16%; }
.plot text { fill: var(--faint); font-size: 11px; }
.plot path { fill: none; stroke: var(--data); stroke-width: 1.5; stroke-linejoin: round; stroke-linecap: round; vector-effect: non-scaling-stroke; }
.plot path.dots { stroke-width: 6; } .plot path.other { stroke: var(--other); }
.plot path.trend { stroke: var(--ink); stroke-dasharray: 5 4; stroke-width: 1; }
.plot path.allowed { stroke: var(--failed); stroke-dasharray: 5 4; }
.plot svg svg { overflow: visible; }
.plot line { stroke: var(--rule); } .plot rect { fill: var(--data); }
.plot .limit line { stroke: var(--failed); stroke-dasharray: 5 4; } .plot .limit text { fill: var(--failed); }
.plot.interval { padding: .4rem 1.5rem 1.6rem; } .plot.interval > svg { height: 2.2rem; }
.interval .band { fill: var(--other); opacity: .22; } .interval .zero { stroke: var(--faint); }
.interval .range { stroke: var(--tone); stroke-width: 4; } .interval circle { fill: var(--tone); }
.flame { margin-top: .5rem; max-height: 32rem; overflow: hidden auto; }
.flame:focus .d3-flame-graph .current { stroke: #000; stroke-width: 3; }
output { display: block; min-height: 1.45em; }
.flame .d3-flame-graph rect { fill-opacity: 1; stroke: var(--card); }
.trace > summary { font-weight: 600; }
.trace h4 { margin: 1rem 0 .35rem; }
code { font-size: .87rem; }
.steps button, .tree button { display: flex; gap: 0 .6rem; width: 100%; border: 0; border-radius: .3rem; background: none; color: inherit;
  text-align: left; cursor: pointer; outline-offset: -2px; }
.steps button { flex-wrap: wrap; align-items: center; }
.steps button:hover, .tree button:hover, .steps [aria-selected=true] { background: color-mix(in srgb, var(--data) 14%, transparent); }
.steps code { flex: 1 1 16rem; min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.steps .faint { flex: 0 0 4.2rem; } .steps .number { flex-basis: 3.8rem; }
.steps svg { flex: 0 1 28%; min-width: 5rem; height: .6rem; background: var(--rule); } .steps rect { fill: var(--tone); }
.shots { display: grid; gap: .75rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); }
.shots figure { padding: 0; background: none; }
.shots svg { display: block; width: 100%; border: 1px solid var(--rule); }
.shots p { margin: 0; padding: 1rem; border: 1px dashed var(--other); }
.target { fill: none; stroke: #e6007a; stroke-width: 3; vector-effect: non-scaling-stroke; } circle.target { fill: #e6007a66; }
.tree { max-height: 24rem; overflow-y: auto; padding: .3rem; border-radius: .3rem; background: var(--ground); }
.tree ul { margin: 0; padding: 0; list-style: none; } .tree button { flex-wrap: wrap; align-items: baseline; padding-block: .1rem; }
.definitions { position: absolute; width: 0; height: 0; }
input, button { padding: .25rem .6rem; max-width: 100%; font: inherit; }
.timeline { overflow-anchor: none; }
@media (max-width: 44rem) {
  .timeline { display: flex; flex-direction: column; } .steps { display: contents; }
  [role=tabpanel] { margin-bottom: .75rem; } .trace [role=tabpanel] h4 { margin-top: .35rem; }
  .steps code { flex-basis: calc(100% - 2rem); }
  .wide, .wide tbody { display: block; } .wide thead { display: none; }
  .wide tr { display: flex; flex-wrap: wrap; gap: .15rem 1rem; padding: .45rem 0; border-bottom: 1px solid var(--rule); }
  .wide td { padding: 0; border: 0; text-align: left; }
  .wide td:first-child { position: static; flex-basis: 100%; max-width: none; font-weight: 600; }
  .wide td + td::before { content: attr(data-heading); display: block; color: var(--faint); font-size: .8rem; }
}
`;
