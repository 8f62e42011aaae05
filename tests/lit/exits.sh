#!/usr/bin/env bash
# Usage: exits.sh STATUS COMMAND...
expected=$1
shift
"$@"
actual=$?
if [ "$actual" -ne "$expected" ]; then
    echo "exit status $actual, expected $expected" >&2
    exit 1
fi
