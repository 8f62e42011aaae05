#!/usr/bin/env bash
# Stops a campaign in the current folder in several ways, and says what survived each.
set -euo pipefail
inputs=$(dirname "${BASH_SOURCE[0]}")
seed=$inputs/finding/udiv.ll rules=$inputs/wrong.td
fuzz=(backstop fuzz --jobs 1 --size 2 --time 120 --out out --corpus "$seed" --without "loops,hvx,hints"
    --rules "$rules")

await() {
    until jq -e "$1" out/campaign.json >/dev/null 2>&1; do
        kill -0 "$campaign"
        sleep 0.1
    done
}

"${fuzz[@]}" >/dev/null 2>&1 &
campaign=$!
await '.summary.findings > 0'
"${fuzz[@]}" 2>&1 || echo "second campaign: status $?"
kill -KILL "$campaign"
wait "$campaign" 2>/dev/null || true
ls out/findings >saved

"${fuzz[@]}" >text 2>&1 &
campaign=$!
until grep -q Resuming text && worker=$(pgrep -P "$campaign"); do
    kill -0 "$campaign"
    sleep 0.1
done
kill -KILL "$worker"
await '.summary.restarts == 1'
kill -INT "$campaign"
wait "$campaign" || [[ $? == [13] ]]
cat text

# No file can grow, as on a full disk.
(trap '' XFSZ && ulimit -f 0 && exec "${fuzz[@]}") 2>&1 | cat || echo "full disk: status $?"
jq -r '"runs: \(.runs)"' out/campaign.json
(cd out/findings && xargs backstop validate --jobs 1 --rules "$rules" --json <../../saved) >again ||
    echo "status $?"
jq -rs --argjson saved "$(wc -l <saved)" \
    '"all are refuted again: \($saved > 0 and (map(select(.verdict == "refuted")) | length) == $saved)"' again
