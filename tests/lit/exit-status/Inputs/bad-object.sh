#!/usr/bin/env bash
# Usage: bad-object.sh FAULT SIGNATURE. Each command must call what that llc writes a crash.
set -euxo pipefail
inputs=$(dirname "$0")
export FAULT=$1
signature=$2
exits() { "$inputs/../../exits.sh" "$@"; }
crashed() { jq -se --arg s "$signature" 'map(select(.name)) | length > 0 and
    all(.verdict == "crashed" and (.signature | startswith($s)))'; }
flags=(--backend faulty-llc --json)
mkdir "$FAULT" "$FAULT/cases"
cd "$FAULT"

exits 1 backstop validate "$inputs/fine.ll" "${flags[@]}" | crashed
exits 1 backstop run "$inputs/fine.ll" "${flags[@]}" -- 1 | crashed
exits 1 backstop compile "$inputs/fine.ll" --backend faulty-llc -o f.o
test ! -e f.o
exits 1 backstop replay "$inputs/fine.ll" "${flags[@]}" | crashed
backstop reduce "$inputs/fine.ll" -o small.ll --jobs 1 "${flags[@]}" | crashed
exits 1 backstop validate small.ll "${flags[@]}" | crashed
exits 1 "$inputs/campaign.sh" fuzz --functions 1 --out fuzzed --json | crashed
exits 1 backstop validate fuzzed/findings "${flags[@]}" | crashed
