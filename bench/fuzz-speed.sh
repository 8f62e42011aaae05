#!/usr/bin/env bash
# Usage: fuzz-speed.sh [FUNCTIONS [SEED]]
# Functions per CPU second: a campaign, which judges them, beside peers that do not.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
functions=${1:-50000} seed=${2:-1} samples=100
scalar=(--size 10 -O2 --mcpu hexagonv67 --relocation-model static --without
    "division,intrinsics,aggregates,memory,addresses,copies,atomics,calls,branches,loops,pressure,\
hints,machine,floats,halves,odd-types,vectors")

# Usage: rate COUNT COMMAND. Runs the command with each number up to the count.
rate() {
    local TIMEFORMAT='[%U, %S]' i
    { time for i in $(seq "$1"); do "$2" "$i" &>/dev/null || true; done; } 2>&1 |
        jq --argjson count "$1" '$count / add * 10 | round / 10'
}

one_llc() {
    local flags
    read -ra flags < <(sed -n 's/^; flags: //p' "${programs[$1 - 1]}")
    timeout 1 llc-22 "${flags[@]}" -filetype=obj "${programs[$1 - 1]}" -o /dev/null
}

one_stress() {
    llvm-stress-22 -size=100 -seed="$1" | llc-22 -mtriple=hexagon -filetype=obj -o /dev/null
}

one_csmith() {
    (cd "$work" && csmith --seed "$1" | clang-22 -w -I/usr/include/csmith -xc - -o host)
}

# The second half of a campaign shows its lasting rate: the first goes on reducing what it finds.
compare() {
    local name=$1 programs
    backstop gen --seed 1 --count $samples -o "$work/$name-programs" "${@:2}"
    programs=("$work/$name-programs"/*.ll)
    judged fuzz --seed "$seed" --jobs 1 --functions "$functions" --out "$work/$name" "${@:2}" &>/dev/null
    jq -r --arg name "$name" --argjson llc "$(rate $samples one_llc)" '
        def show: "\(round)/s (\(. / $llc * 10 | round / 10) x llc)";
        .summary as $all | first(.timeline[] | select(.functions >= $all.functions / 2)) as $half |
        (first(.timeline[] | select(.cpu_seconds >= 30)) // $all) as $young |
        "\($name): one llc process each \($llc)/s; the campaign \($all.functions / $all.cpu_seconds | show), " +
        "its first \($young.cpu_seconds | round) s \($young.functions / $young.cpu_seconds | show), " +
        "its second half \(($all.functions - $half.functions) / ($all.cpu_seconds - $half.cpu_seconds) | show)",
        "  share of its time: " + (.microseconds | to_entries |
            map("\(.key) \(.value / $all.seconds / 1e4 | round)%") | join(", "))
        ' "$work/$name/campaign.json"
}

compare mixed
compare scalar "${scalar[@]}"
echo "llvm-stress -size=100 into llc: $(rate $((samples / 2)) one_stress)/s"
echo "Csmith, built for the host: $(rate $((samples / 10)) one_csmith)/s"
