#!/usr/bin/env bash
# Usage: validate-r600.sh [COUNT]
# The verdicts on generated kernels and shaders.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

backstop gen --target r600 --seed 1 --count "${1:-500}" -o "$work/programs"
judged validate "$work/programs" --timeout 5 --jobs 1 --json | tally ""
