#!/usr/bin/env bash
# Usage: fuzz-coverage.sh [SECONDS]
# The modelled opcodes that each engine makes LLVM emit, and its findings, at equal CPU time.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
install_afl
build build programs

for choice in --blind --engine={generate,libfuzzer,afl,csmith}; do
    out=$work/${choice##*[-=]}
    backstop fuzz "$choice" --seed "${SEED:-1}" --jobs 1 --out "$out" &>/dev/null &
    until jq -e ".summary.cpu_seconds >= ${1:-600}" "$out/campaign.json" &>/dev/null; do
        kill -0 $!
        sleep 1
    done
    kill $!
    wait $! || true
    jq -r --arg name "${out##*/}" '.summary | "\($name): \(.opcodes_emitted) of \(.opcodes_modelled) " +
        "opcodes (\(100 * .opcodes_emitted / .opcodes_modelled | round)%), \(.findings) findings, " +
        "\(.functions) functions, \(.cpu_seconds) s of CPU"' "$out/campaign.json"
done
