#!/usr/bin/env bash
# Usage: prove.sh LLVM_FOLDER [FLAG...]
# Proves Hexagon's rules with an empty cache, then again after one rule is made wrong. The peer is
# TableGen reading the same files. LLVM_FOLDER holds lib/ and include/, and is not changed.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
llvm=${1:?name the folder of an LLVM source tree}
shift
export XDG_CACHE_HOME=$work/cache
rm -rf "$XDG_CACHE_HOME"
cp "$llvm"/lib/Target/Hexagon/*.td "$work"

timed() {
    local TIMEFORMAT="$1: %1R s, of which %1U s user and %1S s system" output=$work/$1.json
    shift
    time "$@" >"$output"
}

timed tablegen "$(sed -n 's/^LLVM_DIR:PATH=//p' "$root/build/CMakeCache.txt")/../../../bin/llvm-tblgen" \
    --dump-json -I "$llvm/include" -I "$work" "$work/Hexagon.td"
timed cold judged prove "$work/Hexagon.td" --llvm-src "$llvm" --json "$@"
sed -i '/^def: Pat<(bswap I32:/s/^/\n/; /def: Pat<(bswap I32:/s/A2_swiz/S2_brev/' "$work/HexagonPatterns.td"
timed edited judged prove "$work/Hexagon.td" --llvm-src "$llvm" --json --baseline "$work/cold.json" "$@"
jq -rs 'map(select(.kind | startswith("hvx") | not)) |
    "proved again: \(map(select(.cached | not)) | length); " +
    "new faults: \(map(select(.verdict == "refuted" and (.known | not)) | .rule))"' "$work/edited.json"
