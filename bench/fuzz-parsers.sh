#!/usr/bin/env bash
# Usage: fuzz-parsers.sh [SECONDS]
# Fuzzes each of backstop's own readers for that long, with edge coverage, under ASan and UBSan.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

build build-coverage fuzzers -DBACKSTOP_SANITIZE=ON -DBACKSTOP_COVERAGE=ON
PATH=$root/build-coverage:$PATH
# GLib drops its old table of interned strings as it grows. A real leak meets the memory limit.
export ASAN_OPTIONS=detect_leaks=0
"$root/tests/lit/fuzz/Inputs/parsers.sh" "$root/build-coverage/fuzzed" "-max_total_time=${1:-600}" \
    -timeout=20
