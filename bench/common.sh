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
