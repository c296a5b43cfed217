#!/bin/sh
# What GTK 4 tells accessibility clients changes between versions. This tests newer ones than Debian 12's, from conda-forge.
set -eu
cd "$(dirname "$0")/.."
for version in 4.14 4.22; do
  prefix="$PWD/build/gtk-$version"
  [ -x "$prefix/bin/gtk4-builder-tool" ] || micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "gtk4=$version"
  # Its bin also holds a D-Bus daemon, which the rig is not to take.
  mkdir -p "$prefix/only"
  ln -sf ../bin/gtk4-builder-tool "$prefix/only"
  echo "GTK $version"
  PATH="$prefix/only:$PATH" npx ava test/linux/slow/gtk4.test.js test/linux/slow/gtk4-lists.test.js test/linux/slow/gtk4-form.test.js
done
