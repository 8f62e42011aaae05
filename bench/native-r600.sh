#!/usr/bin/env bash
# Usage: native-r600.sh [PROGRAMS]
# The native R600 backend beside the built-in LLVM at -O2, on the corpus's kernels and on generated
# ones: instruction groups, compile time, and registers for private arrays of vec4.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
build build native-speed

listing() {
    backstop compile "$1" --backend "$2" --target r600 -O2 -S --timeout 10 2>/dev/null
}

# Of the files that both backends compile.
compare() {
    local title=$1 file own peer files=()
    shift
    for file in "$@"; do
        if own=$(listing "$file" native | grep -c '{') && peer=$(listing "$file" llvm | grep -c '{'); then
            files+=("$file")
            echo "[$own, $peer, \"$file\"]"
        fi
    done >"$work/$title.json"
    jq -rs --arg title "$title" '(map(.[0]) | add) as $own | (map(.[1]) | add) as $peer |
        "\($title): \(length) programs, \($own) groups against \($peer), " +
        "\($own / $peer * 100 | round / 100) times; " +
        "\(map(select(.[0] > 1.5 * .[1])) | length) have more than 1.5 times"' "$work/$title.json"
    TARGET=r600 "$root/build/backend/native-speed" "${files[@]}" |
        jq -r '"  \(.native) s against \(.llvm) s, \(.llvm / .native | round) times as fast"'
}

compare corpus "$root"/corpus/r600/*.ll
backstop gen --target r600 --seed 1 --count "${1:-300}" -o "$work/generated"
compare generated "$work"/generated/*.ll

for length in 4 8 16 24; do
    cat >"$work/array.ll" <<END
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %i, i32 %j, <4 x float> %v) {
  %t = alloca [$length x <4 x float>], addrspace(5)
  %p = getelementptr <4 x float>, ptr addrspace(5) %t, i32 %i
  store volatile <4 x float> %v, ptr addrspace(5) %p
  %q = getelementptr <4 x float>, ptr addrspace(5) %t, i32 %j
  %r = load volatile <4 x float>, ptr addrspace(5) %q
  store <4 x float> %r, ptr addrspace(1) %out
  ret void
}
END
    for backend in native llvm; do
        echo "$length vec4, $backend: $(listing "$work/array.ll" "$backend" | grep -o '[0-9]* registers')"
    done
done
