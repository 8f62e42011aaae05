#!/usr/bin/env bash
# An llc that has the fault that $FAULT names. It keeps notes in the current folder.
set -euo pipefail
if [[ " $* " != *" -filetype="* ]]; then
    exec llc "$@"
fi
ir=$(cat)
case $FAULT in
    nothing) exit 0 ;;
    garbage) exec echo 'This is no object.' ;;
    truncated) llc "$@" <<< "$ir" | head -c -20 && exit ;;
    foreign) exec llc -mtriple=i386 -filetype=obj -o - /dev/null ;;
    no-function) exec llc "$@" /dev/null ;;
    declines) echo 'error: not today' >&2 && exit 1 ;;
    hidden) ! grep -q '^@.* hidden ' <<< "$ir" || kill -SEGV $$ ;;
    two-functions) [ "$(grep -c '^define' <<< "$ir")" -lt 2 ] || kill -SEGV $$ ;;
    # Only the first time that it sees a function alone.
    once) ! { [ "$(grep -c '^define' <<< "$ir")" = 1 ] && mkdir once 2> /dev/null; } || kill -SEGV $$ ;;
    # These crash, and the next time wait, or take their caller with them.
    stalls) ! mkdir crashed 2> /dev/null || kill -SEGV $$; touch stalled; exec sleep 1000 ;;
    dies) ! mkdir crashed 2> /dev/null || kill -SEGV $$; ! mkdir killed 2> /dev/null || kill -KILL $PPID ;;
    # It takes two seconds over its second crash.
    slow-crash) mkdir first 2> /dev/null || ! mkdir second 2> /dev/null || sleep 2; kill -SEGV $$ ;;
    slow) sleep 4 ;;
    hangs) exec sleep 1000 ;;
    kills-parent) kill -KILL $PPID ;;
esac
exec llc "$@" <<< "$ir"
