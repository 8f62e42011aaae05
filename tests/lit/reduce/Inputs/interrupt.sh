#!/usr/bin/env bash
# Usage: interrupt.sh INPUT OUTPUT. Ends a slow reduction once its output is smaller than its input.
# shellcheck disable=SC2016 # the inner shell expands it
slow='sleep 0.1; grep -q udiv "$1"'
backstop reduce "$1" -o "$2" --jobs 1 --test "bash -c '$slow' bash" &
until [ -s "$2" ] && [ "$(grep -c '^  ' "$2")" -lt "$(grep -c '^  ' "$1")" ]; do
    kill -0 $! || exit 1
    sleep 0.05
done
kill -TERM $!
wait $!
