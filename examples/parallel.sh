#!/usr/bin/env bash
# Usage: parallel.sh FOLDER SHARDS [CI OPTION...]
# Runs ci in shards under GNU parallel, and writes one report. If a shard is killed, run the same
# command again: only the shards that did not finish are run.
set -euo pipefail
out=$1 shards=$2
shift 2

mkdir -p "$out"
mapfile -t parts < <(seq -f %.0f "$shards")

# A shard has finished once it has a status: 0, 1 or 3, as from ci.
run_shard() {
    local folder=$1 status=0
    shift
    backstop ci --jobs 1 --out "$folder" "$@" || status=$?
    if [[ $status == [013] && -f $folder/junit.xml ]]; then
        echo "$status" > "$folder/status"
    fi
}
export -f run_shard

for part in "${parts[@]}"; do
    [ -f "$out/part$part/status" ] || echo "$part"
done | PARALLEL_SHELL=$BASH parallel --quote run_shard "$out/part{}" --shard "{}/$shards" "$@"

for part in "${parts[@]}"; do
    [ -f "$out/part$part/status" ] || { echo "Shard $part did not finish." >&2 && exit 2; }
done
# The report runs the findings again, so it needs the backend that they were found with.
shared=()
while [ $# -gt 0 ]; do
    case $1 in
    --backend | --rules | --corpus) shared+=("$1" "$2") ;;
    --backend=* | --rules=* | --corpus=*) shared+=("$1") ;;
    esac
    shift
done
backstop report "${parts[@]/#/$out/part}" "${shared[@]}" -o "$out/report.html"
for status in 1 3; do
    ! grep -qx "$status" "$out"/part*/status || exit "$status"
done
