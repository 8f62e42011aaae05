#!/usr/bin/env bash
# Usage: parallel.sh FOLDER SHARDS [CI OPTION...]
# Runs ci in shards under GNU parallel, and writes one report. If a shard is killed, run the same
# command again: only the shards that did not finish are run.
set -euo pipefail
out=$1 shards=$2
shift 2

mkdir -p "$out"
mapfile -t parts < <(seq -f %.0f "$shards")
for part in "${parts[@]}"; do
    [ -f "$out/part$part/junit.xml" ] || echo "$part"
done | parallel --quote backstop ci --jobs 1 --shard "{}/$shards" --out "$out/part{}" "$@" || true

for part in "${parts[@]}"; do
    [ -f "$out/part$part/junit.xml" ] || { echo "Shard $part did not finish." >&2 && exit 2; }
done
backstop report "${parts[@]/#/$out/part}" -o "$out/report.html"
! grep -q '<failure' "$out"/part*/junit.xml
