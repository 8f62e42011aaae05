#!/usr/bin/env bash
# Usage: fuzz-known-bugs.sh [SECONDS [RELEASE...]]
# Which known bugs of each release a campaign finds by itself, and what QEMU says of its miscompiles.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
seconds=${1:-1200}
releases=("${@:2}")
[ ${#releases[@]} -gt 0 ] || releases=(16 19 22)

for release in "${releases[@]}"; do
    install_packages "llvm-$release"
    out=$work/llc-$release
    judged fuzz --backend "llc-$release" --seed "${SEED:-1}" --time "$seconds" --jobs "${JOBS:-1}" \
        --out "$out" &>"$out.log"
    found=0 missed=()
    while IFS=$'\t' read -r name wrong_in verdict pattern; do
        [[ ,$wrong_in, == *,$release,* ]] || continue
        if grep -qPzr "(?s)^(?=.*; verdict: $verdict).*$pattern" "$out/findings"; then
            found=$((found + 1))
        else
            missed+=("$name")
        fi
    done <"$root/bench/fuzz-known-bugs.tsv"
    jq -r '"\(.backend): \(.summary | "\(.functions) functions, \(.cpu_seconds) s of CPU, " +
        "\(.findings) findings, \(.doubts) doubts")"' "$out/campaign.json"
    echo "  found $found of $((found + ${#missed[@]})); missed: ${missed[*]:-none}"
    grep -hr '^; qemu:' "$out/findings" | sort | uniq -c
done
