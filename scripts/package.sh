#!/usr/bin/env bash
# Makes an archive for this platform that needs no Rust: the program, the web page and the manual.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked
target=${CARGO_TARGET_DIR:-target}
program=$target/release/pipple
[[ -f $program ]] || program+=.exe
name="$("$program" --version | tr ' ' -)-$(rustc --print host-tuple)"

staging=$(mktemp -d)
trap 'rm -r "$staging"' EXIT
mkdir "$staging/$name"
cp "$program" "$staging/$name"
# The manual links to the reports, the shipped rules and the page.
tar -cf - --exclude positions.csv --exclude rows.csv \
    README.md CHANGELOG.md LICENSE docs reports data/*.toml data/met data/rules web/pipple.html |
    tar -xf - -C "$staging/$name"
tar -czf "$target/$name.tar.gz" -C "$staging" "$name"
echo "Wrote $target/$name.tar.gz"
