#!/usr/bin/env bash
# Usage: changes.sh COMMAND FLAG... Holds faulty-llc against faulty-base-llc, and prints a line for
# each item, and then the exit status.
backstop "$@" --backend faulty-llc --base faulty-base-llc --jobs 1 --json 2>/dev/null |
    jq -r 'select(.name) | "\(.name) \(.base_verdict) \(.verdict) \(.change)"'
echo "status ${PIPESTATUS[0]}"
