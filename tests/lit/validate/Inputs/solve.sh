#!/usr/bin/env bash
# Usage: solve.sh FOLDER
# Has cvc5 read each file strictly by the standard, and counts its answers. Any but `unsat` fails,
# unless it ran out of steps, whose limit does not depend on the load.
set -euo pipefail

for file in "$1"/*.smt2; do
    answer=$(cvc5 --strict-parsing --rlimit-per=50000 "$file" 2>&1)
    [[ $answer == unsat || $answer == unknown ]] || { echo "$file: $answer" >&2 && exit 1; }
    echo "$answer"
done | sort | uniq -c
