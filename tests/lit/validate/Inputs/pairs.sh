#!/usr/bin/env bash
# Usage: pairs.sh FOLDER OBJECT [GLOB]
# Validates each NAME.ll against NAME.s, and fails unless the worst verdict is the one that the
# first line of NAME.ll gives, as in "; VERDICT: refuted". QEMU must not dispute a refutation.
set -euo pipefail
shopt -s failglob

status=0
for source in "$1"/${3:-*}.ll; do
    read -r _ _ expected <"$source"
    llvm-mc -triple=hexagon -mcpu=hexagonv67 -filetype=obj "${source%.ll}.s" -o "$2"
    json=$(backstop validate "$source" --object "$2" --timeout 60 --confirm --json 2>/dev/null) || true
    verdict=proved
    if [[ $json =~ \"verdict\":\ ?\"(refuted|crashed|bounded|vacuous|unknown|unsupported)\" ]]; then
        verdict=${BASH_REMATCH[1]}
    fi
    if [[ -z $json || $verdict != "$expected" || $json == *'"disagrees"'* ]]; then
        echo "${source##*/}: expected $expected, got ${json:0:600}"
        status=1
    fi
done
exit $status
