#!/usr/bin/env bash
# Usage: fuzz-first-bug.sh [SEEDS [ENGINE...]]
# How long each engine takes to save a miscompile that QEMU confirms, starting from nothing.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
seeds=${1:-10}
engines=("${@:2}")
[ ${#engines[@]} -gt 0 ] || engines=(generate libfuzzer afl)
install_afl
build build programs

for engine in "${engines[@]}"; do
    for seed in $(seq "$seeds"); do
        out=$work/$engine-$seed
        backstop fuzz --engine "$engine" --seed "$seed" --time 120 --jobs 1 --out "$out" &>/dev/null &
        while kill -0 $! 2>/dev/null && ! grep -qsr '^; qemu: confirmed' "$out/findings"; do
            sleep 0.2
        done
        kill $! 2>/dev/null || echo "$engine, seed $seed: none in 120 s"
        wait $! || true
    done
    jq -rs --arg engine "$engine" 'def spread: sort | "median \(.[length / 2 | floor]), most \(.[-1])";
        "\($engine): seconds \(map(.summary.seconds) | spread); " +
        "of CPU \(map(.summary.cpu_seconds) | spread)"' "$work/$engine"-*/campaign.json
done
