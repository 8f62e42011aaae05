#!/usr/bin/env bash
# Stands in for backstop, and kills the second shard once its campaign has begun.
[[ $* == *'--shard 2/2'* ]] || exec "$REAL" "$@"
"$REAL" "$@" --functions 1000000 &
until [ -f 'my out/part2/campaign.json' ]; do
    kill -0 $! || exit 1
    sleep 0.05
done
kill -9 $!
wait
