#!/usr/bin/env bash
# Usage: render.sh PAGE. Prints the document as headless Chromium has it once its scripts have run.
set -euo pipefail
flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync "--window-size=1200,900" "--user-data-dir=$1.profile")
if [ "$(id -u)" -eq 0 ]; then
    flags+=(--no-sandbox)
fi
chromium "${flags[@]}" --dump-dom "file://$1" 2>/dev/null
