#!/usr/bin/env bash
# Usage: validate-real-c.sh [FLAG...]
# The verdicts on Debian's header-only libraries, which the files in real-c/ instantiate.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
install_packages libstb-dev libxxhash-dev

judged validate "$root/bench/real-c" --json "$@" >"$work/results.json"
jq -rs 'def row($name): "\($name): \(map(select(.verdict | IN("proved", "bounded"))) | length) of " +
        "\(length) proved or bounded; " +
        (group_by(.verdict) | map("\(length) \(.[0].verdict)") | join(", "));
    (group_by(.location)[] | row(.[0].location | sub(".*/"; ""))), row("all")' "$work/results.json"
