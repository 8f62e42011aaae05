#!/bin/sh
# An llc with two planted faults: it compiles xor as or, and it crashes on udiv.
case "$*" in *version* | *help*) exec llc "$@" ;; esac
ir=$(cat)
case "$ir" in *" udiv i32 "*) echo "LLVM ERROR: Cannot select: t3: i32 = udiv t1, t2" >&2 && exit 1 ;; esac
printf '%s\n' "$ir" | sed 's/= xor i32 /= or i32 /' | llc "$@"
