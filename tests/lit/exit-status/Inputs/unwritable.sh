#!/usr/bin/env bash
# Usage: unwritable.sh COMMAND... It must say that it cannot write, and exit with 2, if its standard
# output is full, is closed, or is a pipe that nothing reads.
refused() {
    local status=$?
    [ $status = 2 ] && grep -q 'cannot write' errors && return
    echo "$1: exit status $status" >&2
    cat errors >&2
    exit 1
}
"$@" > /dev/full 2> errors
refused full
"$@" >&- 2> errors
refused closed
exec 3> >(true)
wait $!
"$@" >&3 2> errors
refused pipe
