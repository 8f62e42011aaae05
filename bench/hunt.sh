#!/usr/bin/env bash
# Usage: hunt.sh [SECONDS]
# Hunts for bugs of the built-in LLVM for SECONDS on each target, both at once, and groups the findings.
# KEEP=FOLDER keeps them, for `backstop triage FOLDER/TARGET --save`.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
seconds=${1:-3600}

# After the first, each campaign leaves out features whose frequent bugs would bury the rare ones.
hexagon_campaigns=(
    ""
    "--without vectors,masks,hvx,halves,tls"
    "--without masks,hvx,floats,halves,tls,volatile,hints,machine --size 40"
    "--without masks,tls,volatile,hints,machine"
)
r600_campaigns=(
    ""
    "-O2 --without vectors,masks,halves,atomics,unaligned"
    "-O2 --without masks,floats,halves,odd-types,memory,copies,atomics,machine"
    "-O2 --without masks,halves,odd-types,unaligned,copies"
)

# Usage: hunt TARGET FLAGS...
hunt() {
    local target=$1 campaign=0 flags words
    shift
    for flags in "$@"; do
        campaign=$((campaign + 1))
        read -ra words <<<"$flags"
        judged fuzz --target "$target" --seed $((${SEED:-100} + campaign)) --jobs 1 --time $((seconds / $#)) \
            --out "$work/$target/$campaign" "${words[@]}" &>"$work/$target-$campaign.log"
    done
}

hunt hexagon "${hexagon_campaigns[@]}" &
hunt r600 "${r600_campaigns[@]}"
wait $!

for target in hexagon r600; do
    jq -rs --arg target "$target" 'def total(count): map(.summary | count) | add | round;
        "\($target): \(total(.functions)) functions in \(total(.cpu_seconds)) s of CPU; " +
        "\(total(.findings)) findings, \(total(.doubts)) doubts"' "$work/$target"/*/campaign.json
done
for target in hexagon r600; do
    backstop triage "$work/$target"/*/findings --jobs "${JOBS:-1}" --out "$work/$target-triage" \
        >"$work/$target-triage.log"
    jq -r --arg target "$target" '.groups |
        "\($target): \(length) groups, \(map(select(.known | not)) | length) that the corpus lacks"' \
        "$work/$target-triage/triage.json"
done
