# shellcheck shell=bash
# What the benchmarks share: a fresh build on $PATH, and a scratch folder in $work.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"
install_packages jq
build build backstop
PATH=$root/build:$PATH

# KEEP=FOLDER keeps the inputs and the raw results there.
work=${KEEP:-$(mktemp -d)}
mkdir -p "$work"
[ -n "${KEEP:-}" ] || trap 'rm -rf "$work"' EXIT

# Runs a backstop command, which may find faults but must understand its input.
judged() {
    backstop "$@" || [ $? -ne 2 ]
}

# Usage: tally [KEY]. Counts the verdicts of the JSON lines on standard input, for each value of KEY.
tally() {
    jq -rs --arg key "${1:-}" 'group_by(.[$key])[] | "  \(.[0][$key] // "all") \(length): " +
        (group_by(.verdict) | map("\(length) \(.[0].verdict)") | join(", "))'
}
