#!/usr/bin/env bash
# Usage: fuzz-parsers.sh [SECONDS]
# Fuzzes each of backstop's own readers for that long, with edge coverage, under ASan and UBSan.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

build build-coverage fuzzers -DBACKSTOP_SANITIZE=ON -DBACKSTOP_COVERAGE=ON
PATH=$root/build-coverage:$PATH
"$root/tests/lit/fuzz/Inputs/parsers.sh" "$root/build-coverage/fuzzed" "-max_total_time=${1:-600}" \
    -timeout=20
