import { header, lossesOf, targetPid } from './reports.js';
import { knob } from './shared.js';

const pid = header('heap');
const { count: lost, bytes: leaked } = lossesOf(targetPid());
if (knob('heap-own-zone'))
  console.error(
    "Can't examine target process's malloc zone Own_0x100000000, so memory analysis will be incomplete or incorrect.",
  );
const report = `Process ${pid}: 2 zones

All zones: ${50_000 + lost} nodes (${20_000_000 + leaked} bytes)

   COUNT      BYTES       AVG   CLASS_NAME            TYPE    BINARY
   =====      =====       ===   ==========            ====    ======
   40000   19000000     475.0   non-object
   10000    1000000     100.0   CFString              ObjC    CoreFoundation`;
console.log(knob('heap-cut') ? report.slice(0, report.indexOf('   10000 ')) : report);
if (lost > 0)
  console.log(`   ${lost}   ${leaked}   ${(leaked / lost).toFixed(1)}   PanelObserver         Swift   Control`);
