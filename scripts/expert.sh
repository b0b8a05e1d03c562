#!/usr/bin/env bash
# Finds the expert cube rule again and writes data/rules/expert.toml. It needs GNU Backgammon.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

scripts/self_play.py more "$folder/more.csv"
${PIPPLE:-cargo run --release --locked --quiet --} cube-rules --races --positions "$folder/more.csv" \
    --adjustments 11 --max-effort 200 --no-cache --print-rule >"$folder/found.toml"

{
    echo "# Written by scripts/expert.sh, from 16,000 self-play games that are not the built-in ones."
    echo
    sed -e 's/^name = "fitted"$/name = "expert"/' -e 's/^title = .*/title = "Expert"/' \
        -e 's/^about = .*/about = "Ours, with twelve terms."/' "$folder/found.toml"
} >data/rules/expert.toml
