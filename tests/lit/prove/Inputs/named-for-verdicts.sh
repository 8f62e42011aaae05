#!/usr/bin/env bash
# Usage: named-for-verdicts.sh FILE.td [OPTION...]
# Each rule of FILE.td must get the verdict that its name starts with, and none may be missing.
set -uo pipefail
expected=$(sed -nE 's/^ *def ((proved|refuted|vacuous|unknown|unsupported)_\w+).*/\1 \2/p' "$1" | sort)
actual=$(backstop prove -j1 --no-cache --json "$@" |
    sed -E 's/^\{"name": "([^"]*)", "location": "[^"]*", "verdict": "([a-z]*)".*/\1 \2/' | sort)
test -n "$expected" && diff <(echo "$expected") <(echo "$actual")
