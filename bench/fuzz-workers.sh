#!/usr/bin/env bash
# Usage: fuzz-workers.sh [SECONDS]
# Functions a second, by the clock, with two workers beside one. It needs two idle cores.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

for backend in native llvm; do
    for jobs in 1 2; do
        judged fuzz --backend $backend --time "${1:-40}" --seed 1 --jobs $jobs --json \
            --out "$work/$backend-$jobs" 2>/dev/null | tail -n 1
    done | jq -rs --arg backend $backend 'map(.summary | .functions / .seconds) |
        "\($backend): \(.[0] | round)/s with one worker, \(.[1] | round)/s with two " +
        "(\(100 * .[1] / .[0] | round / 100) x)"'
done
