#!/usr/bin/env bash
# Builds web/pipple.html, or the file that PIPPLE_PAGE names.
# It needs rustup and Node.js 20, and installs the rest.
set -euo pipefail
cd "$(dirname "$0")"

rustup target add wasm32-wasip1
npm ci --silent
cargo fetch --locked

# Panic messages name source files, and the builder's folders must not be among them.
flags=(-Ctarget-feature=+simd128 "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo")
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    flags+=("--remap-path-prefix=$registry=crates")
done
flags+=("--remap-path-prefix=$(rustc --print sysroot)=rust")
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    cargo build --locked --package pipple-web --profile web --target wasm32-wasip1 --target-dir ../target

node scripts/bundle.js ../target/wasm32-wasip1/web/pipple_web.wasm
