export const selftest = async (box, flags, options) => {
  const { code, stdout } = await box.command(['selftest', '--json', '--out', 'out', ...flags], options).done;
  return { code, ...JSON.parse(stdout) };
};
