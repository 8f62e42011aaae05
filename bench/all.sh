#!/usr/bin/env bash
# Usage: [ONLY=GLOB] [QUICK=1] all.sh FOLDER [LLVM_FOLDER...]
# Measures every figure of docs/figures.md, and keeps each benchmark's output in FOLDER/NAME.txt. It
# takes about 12 hours; a benchmark whose file is there already is skipped. QUICK=1 shrinks each, to
# see that it runs. The figures on LLVM's rules need its source: name the newest tree first.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
mkdir -p "${1:?name a folder for the results}"
out=$(realpath "$1") failed=()
trees=("${@:2}")
declare -A SEEDS=([hexagon]=5 [r600]=6)
unset KEEP

# Usage: size FULL QUICK
size() {
    if [ -n "${QUICK:-}" ]; then echo "$2"; else echo "$1"; fi
}

# Usage: measure NAME COMMAND...
measure() {
    local name=$1
    shift
    # shellcheck disable=SC2053 # ONLY is a pattern.
    [[ $name == ${ONLY:-*} && ! -f $out/$name.txt ]] || return 0
    echo "== $name"
    if PATH=$root/bench:$PATH "$@" | tee "$out/$name.part"; then
        mv "$out/$name.part" "$out/$name.txt"
    else
        failed+=("$name")
    fi
}

measure validate-generated validate-generated.sh "$(size 10000 30)"
measure certify-generated certify-generated.sh "$(size 50000 30)"
measure wrong-folds wrong-folds.py
measure engines-real-c engines.py validate "$root/bench/real-c" --timeout="$(size 5 0.1)"
measure validate-real-c validate-real-c.sh --timeout "$(size 5 0.1)"
measure loops loops.sh
measure loop-mutants loop-mutants.py --every "$(size 1 40)"
measure object-mutants object-mutants.py "$out/object-mutants" --count "$(size 5000 50)"
measure validate-r600 validate-r600.sh "$(size 500 10)"
measure r600-listing r600-listing.py "$(size 2000 10)"
if [ -d "${trees[0]:-}/llvm/test/CodeGen/AMDGPU" ]; then
    measure llvm-tests-r600 llvm-tests.py r600 "${trees[0]}/llvm/test/CodeGen/AMDGPU" \
        --timeout 0.5 --every "$(size 1 50)"
fi
if [ -d "${trees[0]:-}/llvm/test/CodeGen/Hexagon" ]; then
    measure llvm-tests-hexagon llvm-tests.py hexagon "${trees[0]}/llvm/test/CodeGen/Hexagon" \
        --timeout 2 --every "$(size 1 200)"
fi
measure input-size input-size.sh
measure prove-trees prove-trees.sh "${trees[@]}"
measure prove-speed prove.sh "${trees[@]:0:1}"
build build rule_mutation_test
measure prove-mutants "$root/build/tests/rule_mutation_test"
measure fuzz-first-bug fuzz-first-bug.sh "$(size 6 1)"
measure fuzz-known-bugs fuzz-known-bugs.sh "$(size 1200 5)"
measure fuzz-speed fuzz-speed.sh "$(size 20000 3000)"
measure fuzz-workers fuzz-workers.sh "$(size 40 3)"
measure fuzz-coverage fuzz-coverage.sh "$(size 150 3)"
measure fuzz-memory-hexagon fuzz-memory.sh "$(size 3600 10)"
measure fuzz-memory-r600 fuzz-memory.sh "$(size 3600 10)" --target r600
measure hunt hunt.sh "$(size 3600 10)"
measure reduce reduce.py "$out/reduce" ${QUICK:+growth}
measure triage triage.py "$out/triage" "$(size 10 1)"
measure blame blame.py "$out/blame" "$(size 40 2)"
measure replay replay.sh "$(size 500 20)"
measure native-hexagon native.sh
measure native-r600 native-r600.sh "$(size 300 10)"
measure native-csmith backstop fuzz --backend native --engine csmith --seed 1 --json \
    --time "$(size 3600 10)" --out "$out/csmith"
for target in hexagon r600; do
    measure native-rules-$target backstop prove --target $target
    measure native-fuzz-$target native-fuzz.sh $target "$(size 3600 10)" \
        --seed "${SEEDS[$target]}"
done
measure gate-empty gate.py empty --count "$(size 20 1)" --functions "$(size 1000 32)"
measure gate-pair gate.py pair --count 1 --base llc-19
measure gate-planted gate.py planted --count "$(size 10 1)"
measure gate-releases gate.py releases --base llc-19
measure mutation mutation.py "$out/mutation" --count "$(size 220 7)" --seed 2 --jobs 2

[ ${#failed[@]} -eq 0 ] || { echo "These failed: ${failed[*]}" >&2 && exit 1; }
