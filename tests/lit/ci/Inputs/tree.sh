#!/usr/bin/env bash
# Usage: tree.sh DIR LLC RULE. Makes an LLVM tree that has one rule for Hexagon, and LLC as its build.
set -euo pipefail
target=$1/llvm/lib/Target/Hexagon
mkdir -p "$target" "$1/llvm/include/llvm/Target" "$1/build/bin"
cp "$(llvm-config --includedir)/llvm/Target/Target.td" "$1/llvm/include/llvm/Target"
cp "$(dirname "$0")/../../prove/Inputs/hexagon.td" "$target/Base.td"
printf 'include "Base.td"\ninclude "Rules.td"\n' >"$target/Hexagon.td"
echo "$3" >"$target/Rules.td"
printf '#!/bin/sh\nexec %s "$@"\n' "$2" >"$1/build/bin/llc"
chmod +x "$1/build/bin/llc"
