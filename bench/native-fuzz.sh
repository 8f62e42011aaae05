#!/usr/bin/env bash
# Usage: native-fuzz.sh TARGET [SECONDS [FUZZ OPTION...]]
# A campaign against the native backend under UBSan, and the share of its lines that ran.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
build build-lines backstop -DBACKSTOP_NATIVE_LINES=ON
target=$1 seconds=${2:-3600}
shift "$(($# < 2 ? $# : 2))"

# A copy, so that the counts still fit the program if it is built again meanwhile.
cp "$root/build-lines/backstop" "$work/backstop"
export UBSAN_OPTIONS=abort_on_error=1 # so that a report is a crash of the backend
LLVM_PROFILE_FILE=$work/%c%m.profraw "$work/backstop" fuzz --backend native --target "$target" \
    --time "$seconds" --jobs 1 --out "$work/campaign" "$@" 2>"$work/log" || [ $? -ne 2 ]
jq -c '.summary, {rules_that_never_fired: [.rules | to_entries[] | select(.value == 0).key]}' \
    "$work/campaign/campaign.json"
grep -v '^\[' "$work/log"

other=$([ "$target" = r600 ] && echo hexagon || echo r600)
llvm-profdata-22 merge "$work"/*.profraw -o "$work/lines.profdata"
llvm-cov-22 export "$work/backstop" -instr-profile "$work/lines.profdata" -summary-only |
    jq -r --arg own "/native/$target/" --arg other "/native/$other/" '
        def share(f): map(select(.filename | f).summary.lines) |
            (map(.covered) | add) as $ran | (map(.count) | add) as $all |
            "\($ran) of \($all) lines, \(1000 * $ran / $all | round / 10)%";
        .data[0].files | map(select(.filename | contains("/native/") and (contains($other) | not))) |
        "the target: \(share(contains($own)))", "with the core: \(share(true))"'
