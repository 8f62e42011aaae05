#!/bin/sh
# Usage: link.sh OUT CALLER-BACKEND CALLEE-BACKEND [FLAG...]
# Builds the program from the two backends' objects, and prints what it reports under QEMU.
# HALVES names the folder of another program.
set -eu
here=$(dirname "$0") out=$1 caller=$2 callee=$3
shift 3
# lld has no relocations for small data.
set -- "$@" -mllvm -hexagon-small-data-threshold=0
backstop compile "$here/${HALVES:-.}/caller.c" --backend "$caller" -D "CALLEE_$callee" -o "$out.caller.o" "$@"
backstop compile "$here/${HALVES:-.}/callee.c" --backend "$callee" -o "$out.callee.o" "$@"
backstop compile "$here/../../../../fuzz/csmith/runtime/runtime.c" --backend native -O0 -o "$out.runtime.o"
ld.lld -static "$out.caller.o" "$out.callee.o" "$out.runtime.o" -o "$out"
echo "failed at line $(qemu-hexagon "$out" | od -An -j1 -tu4 | tr -d ' ')."
