#!/usr/bin/env bash
# Usage: replay.sh [COUNT]
# The time to replay COUNT small cases on two cores, beside that of one llc process for each.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
count=${1:-500}

# The project's own corpus, over and over: its hang and its HVX cases are the slow ones.
mapfile -t cases < <(find "$root/corpus" -name '*.ll' | sort)
mkdir -p "$work/cases"
for ((i = 0; i < count; i++)); do
    cp "${cases[i % ${#cases[@]}]}" "$work/cases/$i.ll"
done

TIMEFORMAT='replay: %R s'
time judged replay "$work/cases" --jobs 2
TIMEFORMAT='llc alone, judging nothing: %R s'
# shellcheck disable=SC2016 # the inner shell expands these
time find "$work/cases" -name '*.ll' -print0 | xargs -0 -n 1 -P 2 sh -c \
    'timeout 1 llc-22 $(sed -n "s/^; flags: //p" "$1") "$1" -o /dev/null || true' sh 2>/dev/null
