#!/usr/bin/env bash
# Usage: stop.sh COMMAND... Stops it once the faulty llc has stalled, and exits as it does.
"$@" &
until [ -e stalled ] || ! kill -0 $! 2> /dev/null; do sleep 0.05; done
kill -TERM $!
wait $!
