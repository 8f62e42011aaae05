#!/usr/bin/env bash
# Usage: fuzz-memory.sh [SECONDS [FLAG...]]
# The resident memory of a campaign with one worker, all its processes together, in each tenth of it.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

family() {
    local child
    echo "$1"
    for child in $(pgrep -P "$1"); do
        family "$child"
    done
}

backstop fuzz --seed "${SEED:-1}" --jobs 1 --time "${1:-3600}" --out "$work/out" "${@:2}" &>/dev/null &
while ps -o rss= -p "$(family $! | paste -sd,)" | jq -es 'add / 1024 | round' 2>/dev/null; do
    sleep 5
done >"$work/mib.json"
jq -rs 'length as $count | to_entries | group_by(.key * 10 / $count | floor) |
    "most MiB in each tenth: \(map(map(.value) | max))"' "$work/mib.json"
jq -c .summary "$work/out/campaign.json"
