#!/usr/bin/env bash
# Usage: input-size.sh [CASE...]
# CPU time and peak memory on an input of a usual size and on one ten times as large, with one job,
# beside LLVM's own tool on the same input. The cases are the functions below; by default all.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$work"
llc=(llc-22 -mtriple=hexagon -mcpu=hexagonv67 -filetype=obj -o /dev/null)

# A function named $1 of $2 instructions, each of which uses the two before it.
chain() {
    awk -v name="$1" -v size="$2" -v salt="$3" 'BEGIN {
        split("add xor sub or add and", operations)
        print "define i32 @" name "(i32 %v0, i32 %v1) {"
        for (i = 2; i <= size; i++)
            printf "  %%v%d = %s i32 %%v%d, %s\n", i, operations[(i + salt) % 6 + 1], i - 1,
                i % 3 ? "%v" (i - 2) : salt + 7 * i
        print "  ret i32 %v" size "\n}"
    }'
}

# Each case makes its input of size $1, and sets the commands `ours` and `peer`.

functions() {
    for ((i = 0; i < $1; i++)); do chain "f$i" 10 "$i"; done >input.ll
    ours=(validate input.ll)
    peer=("${llc[@]}" input.ll)
}

# The whole file does not compile, so each function is compiled alone. llc gets it without the crash.
functions_and_crash() {
    functions "$1"
    cat input.ll - >crashing.ll <<'IR'
define <4 x i8> @crashes(i1 %c, <4 x i8> %a, <4 x i8> %b) {
  %x = icmp eq <4 x i8> %a, %b
  %y = icmp ult <4 x i8> %a, %b
  %m = select i1 %c, <4 x i1> %x, <4 x i1> %y
  %r = sext <4 x i1> %m to <4 x i8>
  ret <4 x i8> %r
}
IR
    ours=(validate crashing.ll)
}

instructions() {
    chain f "$1" 0 >input.ll
    ours=(validate input.ll --timeout 60)
    peer=("${llc[@]}" input.ll)
}

rules() {
    echo 'include "toy.td"' >input.td
    for ((i = 1; i <= $1; i++)); do
        echo "def : Pat<(sub W:\$a, (i32 $i)), (ADDI \$a, -$i)>;"
    done >>input.td
    local includes=(-I "$root/tests/lit/prove/Inputs" -I /usr/include/llvm-22)
    ours=(prove input.td --no-cache "${includes[@]}")
    peer=(llvm-tblgen-22 input.td --dump-json -DTEST_INTRINSICS_SUPPRESS_DEFS "${includes[@]}")
}

# One miscompile, after a different computation in each finding.
findings() {
    rm -rf findings && mkdir findings
    for ((i = 0; i < $1; i++)); do
        chain f 10 "$i" | sed 's/^  ret i32 \(.*\)/  %r = call i32 @llvm.fshl.i32(i32 %v0, i32 \1, i32 %v1)\
  ret i32 %r/' >"findings/$i.ll"
    done
    ours=(triage findings --corpus none)
    peer=(find findings -name '*.ll' -exec "${llc[@]}" {} ';')
}

declare -A usual=([functions]=200 [functions_and_crash]=200 [instructions]=200 [rules]=200 [findings]=10)
[ $# -gt 0 ] || set -- functions functions_and_crash instructions rules findings

echo '| Input | Size | backstop, s | MiB | Peer, s | MiB | Outcome |'
echo '|---|---|---|---|---|---|---|'
for name in "$@"; do
    for size in "${usual[$name]}" $((10 * usual[$name])); do
        "$name" "$size"
        own=$("$root/bench/measure.py" ours.log backstop "${ours[@]}" --jobs 1)
        other=$("$root/bench/measure.py" peer.log "${peer[@]}")
        echo "| $name | $size | ${own/ / | } | ${other/ / | } | $(tail -n 1 ours.log) |"
    done
done
