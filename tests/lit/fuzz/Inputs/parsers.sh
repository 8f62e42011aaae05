#!/usr/bin/env bash
# Usage: parsers.sh FOLDER LIBFUZZER_FLAG...
# Fuzzes each of backstop's own readers, from the seeds beside this script. Crashes go to FOLDER.
set -euo pipefail
inputs=$(dirname "${BASH_SOURCE[0]}")
work=$1
flags=("${@:2}" "-artifact_prefix=$work/")

for reader in finding predicate; do
    mkdir -p "$work/$reader"
    "fuzz-$reader" "${flags[@]}" "$work/$reader" "$inputs/$reader"
done
for target in hexagon r600; do
    mkdir -p "$work/$target"
    backstop compile "$inputs/$target.ll" -o "$work/$target/seed.o"
    MODULE=$inputs/$target.ll fuzz-object "${flags[@]}" "$work/$target"
done
