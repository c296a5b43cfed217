// Loaded into the rig with --require, to report its peak resident memory as it exits.
const { writeFileSync } = require('node:fs');

const { pid } = process;
process.on('exit', () =>
  writeFileSync(`${process.env.PEAK_FOLDER}/${pid}`, String(process.resourceUsage().maxRSS * 1024)),
);
