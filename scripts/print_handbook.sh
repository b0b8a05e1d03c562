#!/usr/bin/env bash
# Prints the committed handbook's HTML as reports/handbook/handbook.pdf, on A4. It needs Chromium.
set -euo pipefail
cd "$(dirname "$0")/../reports/handbook"

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# The page itself names no paper, so that it prints on any.
sed 's/@page {/& size: A4;/' index.html >"$folder/a4.html"
# Chromium has no sandbox as root, and the page is our own.
"${CHROMIUM:-chromium}" --headless --no-sandbox --disable-gpu --disable-background-networking \
    --user-data-dir="$folder/profile" --no-pdf-header-footer --log-level=3 \
    --print-to-pdf="$folder/printed.pdf" "$folder/a4.html"

# Blanks of the same length take the place of the dates and the browser's name, so no offset moves.
perl -pe 's{^/(CreationDate|ModDate|Creator) \(.*\)}{" " x length $&}e' "$folder/printed.pdf" >handbook.pdf
