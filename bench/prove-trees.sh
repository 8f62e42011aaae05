#!/usr/bin/env bash
# Usage: prove-trees.sh LLVM_FOLDER...
# The verdicts on both targets' rules in each LLVM tree, and on the first tree's Hexagon witnesses.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
: "${1:?name the folder of an LLVM source tree}"

for llvm in "$@"; do
    for target in hexagon r600; do
        echo "$llvm, $target:"
        judged prove --target $target --llvm-src "$llvm" --timeout 60 --json | tally kind
    done
done
judged prove --llvm-src "$1" --timeout 60 --witnesses "$work/witnesses" --json >"$work/rules.json"
echo "$(find "$work/witnesses" -name '*.ll' | wc -l) witnesses; those of proved generic rules:"
jq -r 'select(.kind == "generic" and .verdict == "proved") | .witness.file // empty' "$work/rules.json" |
    xargs -d '\n' backstop validate --json | tally || true
