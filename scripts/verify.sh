#!/usr/bin/env bash
# Makes every shipped file again from its recipe, and fails if one differs from the last commit.
# These are the recipes that are too slow for .ci/run, which installs all that they need but numpy.
# A file that differs is left as its recipe made it, so `git diff` shows what changed.
set -euo pipefail
cd "$(dirname "$0")/.."

require_clean() {
    if [[ -n $(git status --porcelain) ]]; then
        git status --short >&2
        echo "$1" >&2
        exit 1
    fi
}

# Each recipe builds on those before it, so the first difference ends the run.
recipe() {
    local start=$SECONDS
    "$@"
    require_clean "These files are not what \`$*\` makes."
    echo "Verified in $((SECONDS - start)) s: $*"
}

require_clean "Commit these changes first."
recipe scripts/self_play.py races
recipe scripts/self_play.py contact
recipe cargo run --release --locked --quiet --package pipple-engine --example train_chooser -- data
recipe scripts/margins.py --check
recipe scripts/ship_values.sh
recipe scripts/pocket.py
recipe scripts/expert.sh
recipe scripts/regenerate.sh
recipe scripts/accuracy.py --keep
recipe web/build.sh
echo "Everything that ships is what its recipe makes."
