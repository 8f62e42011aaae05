#!/usr/bin/env bash
# Usage: native.sh
# The native backend beside the built-in LLVM at -O2: test vectors under QEMU, packets executed,
# compile time, and how compile time grows.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
install_packages libstb-dev libxxhash-dev
build build native-speed
libraries=$root/bench/native/libraries.c
speed=$root/build/backend/native-speed

backstop compile "$root/fuzz/csmith/runtime/runtime.c" --backend native -O0 -o "$work/runtime.o"
for level in 0 2; do
    backstop compile "$libraries" --backend native "-O$level" -o "$work/libraries.o"
    ld.lld-22 -static "$work/libraries.o" "$work/runtime.o" -o "$work/libraries"
    echo "wrong answers at -O$level, as a mask: $(qemu-hexagon "$work/libraries" | od -An -tu4 | xargs)"
done

for job in hash32:1024 hash64:1024 hash3:1024 crc:1024 picture:8 format:10; do
    for backend in native llvm; do
        backstop run "$libraries" --backend "$backend" --function "${job%:*}" --json -- "${job#*:}"
    done | jq -rs '"\(.[0].name): \(.[0].packets) packets against \(.[1].packets), " +
        "\(.[0].packets / .[1].packets * 100 | round / 100) times" +
        (if .[0].result == .[1].result then "" else "; THE RESULTS DIFFER" end)'
done

"$speed" "$root"/bench/real-c/stb_*.c | jq -rs 'def total(f): map(f) | add;
    "real C: \(total(.native)) s against \(total(.llvm)) s, \(total(.llvm) / total(.native) * 10 |
    round / 10) times as fast; \(total(.native_text)) s without the assembler"'

# One function of loops and calls, with ten instructions to a unit.
for units in 100 1000 10000; do
    awk -v units="$units" 'BEGIN {
        print "declare i32 @g(i32)\ndefine i32 @f(ptr %p, i32 %r0) {\nb0:"
        for (i = 0; i < units; i++) {
            unit = "br label %l@\nl@:\n%i@ = phi i32 [%r@, %b@], [%n@, %l@]\n" \
                "%a@ = getelementptr i32, ptr %p, i32 %i@\n%x@ = load i32, ptr %a@\n" \
                "%n@ = xor i32 %x@, @\nstore i32 %i@, ptr %a@\n%c@ = icmp ult i32 %n@, %r0\n" \
                "br i1 %c@, label %l@, label %b#\nb#:\n%y@ = call i32 &g(i32 %n@)\n" \
                "%r# = add i32 %y@, %r@"
            gsub(/@/, i, unit); gsub(/#/, i + 1, unit); gsub(/&/, "@", unit)
            print unit
        }
        print "ret i32 %r" units "\n}"
    }' >"$work/long.ll"
    NATIVE_ONLY=1 "$speed" "$work/long.ll" | jq -r --argjson n "$((10 * units))" \
        '"\($n) instructions: \(.native / $n * 1e6 | round) us each, " +
        "\(.native_text / $n * 1e7 | round / 10) without the assembler"'
done
