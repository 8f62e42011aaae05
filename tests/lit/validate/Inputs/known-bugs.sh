#!/usr/bin/env bash
# Usage: known-bugs.sh RELEASE BACKEND. Prints each case whose verdict is not the one recorded for it.
set -euo pipefail
release=$1 backend=$2
cd "$(dirname "${BASH_SOURCE[0]}")"

checked=0
while IFS=$'\t' read -r name kind wrong_in right_in flags _; do
    if [[ ,$wrong_in, == *,$release,* ]]; then
        # A hang would take 15 s of CPU here.
        [[ $kind != hang ]] || continue
        [[ $kind == crash ]] && wanted=crashed || wanted=refuted
    elif [[ ,$right_in, == *,$release,* ]]; then
        wanted=neither
    else
        continue
    fi
    read -ra words <<<"$flags"
    # The worst verdict in the file stands for the case.
    got=$({ backstop validate "../../../../corpus/hexagon/$name.ll" "${words[@]}" --backend "$backend" --timeout 2 --jobs 1 \
        --confirm --json 2>/dev/null || true; } | jq -rs 'min_by(.verdict != "crashed", .verdict != "refuted")
            | [.verdict, .qemu // empty] | join(" ")')
    case $got in
    crashed) seen=crashed ;;
    refuted | "refuted confirmed") seen=refuted ;;
    proved | bounded | unknown | unsupported) seen=neither ;;
    *) seen=$got ;;
    esac
    [ "$seen" = "$wanted" ] || echo "$name: $got"
    checked=$((checked + 1))
done < <(tail -n +2 known-bugs.tsv)
echo "checked $checked"
