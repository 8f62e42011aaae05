#!/usr/bin/env bash
# An llc that turns the multiplications of the checksum in Csmith programs into additions.
set -euo pipefail
if [[ " $* " != *" -filetype=obj "* ]]; then
    exec llc "$@"
fi
sed -E 's/= mul (i32 .*, -1640531535)/= add \1/' | llc "$@"
