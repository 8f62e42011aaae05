#!/usr/bin/env bash
# Usage: loops.sh [FLAG...]
# The verdicts on the kernels in Inputs/loops/, each of which has a loop.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

judged validate "$root/bench/Inputs/loops" --json --timeout 20 "$@" >"$work/results.json"
jq -c 'select(.name != "(module)") | .location |= sub(".*/"; "")' "$work/results.json" | tally location
