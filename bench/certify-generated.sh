#!/usr/bin/env bash
# Usage: [FIRST=SEED] [JOBS=N] certify-generated.sh [COUNT [FLAG...]]
# The share of proved generated functions that Z3 confirms. Fails if it contradicts any.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
small_size=15

backstop gen --seed "${FIRST:-1}" --count "${1:-50000}" -o "$work/programs"
judged validate "$work/programs" --function f --certify --json --jobs "${JOBS:-1}" "${@:2}" \
    >"$work/results.json"
grep -rc '^  ' "$work/programs" | jq -Rn '[inputs | capture("(?<key>.*):(?<value>[0-9]+)$")] |
    from_entries' >"$work/sizes.json"
jq -rs --slurpfile sizes "$work/sizes.json" --argjson most $small_size '
    def row($name): map(select(.verdict == "proved")) as $proved |
        "\($name): \(length) functions, \($proved | length) proved, " +
        "\($proved | map(select(.certified)) | length) certified";
    row("all"), (map(select($sizes[0][.location] | tonumber <= $most)) | row("up to \($most) instructions")),
    (map(select(.disagreement)) | "disagreements: \(length)", .[].location)' "$work/results.json"
jq -es 'all(.disagreement | not)' "$work/results.json" >/dev/null
