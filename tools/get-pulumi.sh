#!/usr/bin/env bash
# Leaves a Pulumi CLI at .tools/bin/pulumi: the one on the PATH, else a current one, else the oldest supported.
# With --for-tests it installs the oldest supported CLI and a current one as well.
set -euo pipefail
source tools/setup/lib.sh

OLDEST=3.125.0
CURRENT=$(sed -n 's|.*github.com/pulumi/pulumi/pkg/v3 v\([0-9.]*\)$|\1|p' tools/pulumi/go.mod)

is_installed() { [ "$(PULUMI_SKIP_UPDATE_CHECK=true "$1/bin/pulumi" version 2>/dev/null)" = "v$2" ]; }

# from_release DIR VERSION: Pulumi's own build.
from_release() {
  local os arch
  os=$(uname -s | tr '[:upper:]' '[:lower:]')
  arch=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  mkdir -p "$1/bin"
  curl --fail --silent --location --connect-timeout 5 --speed-time 30 \
    "https://get.pulumi.com/releases/sdk/pulumi-v$2-$os-$arch.tar.gz" |
    tar -xz --strip-components 1 -C "$1/bin" 2>/dev/null && is_installed "$1" "$2"
}

oldest() {
  local dir="$TOOLS/pulumi-oldest"
  is_installed "$dir" $OLDEST && return
  if have micromamba; then
    conda_env "$dir" "pulumi-core=${OLDEST%.0}" "pulumi-sdk-python=${OLDEST%.0}"
  else
    from_release "$dir" $OLDEST
  fi
}

# The Go module also has the language conformance suite, which no release does.
current_from_source() {
  local dir="$TOOLS/pulumi-current"
  is_installed "$dir" "$CURRENT" && [ -x "$dir/bin/pulumi-test-language" ] && return
  have go || return
  echo "Building Pulumi $CURRENT. The first time takes some minutes."
  mkdir -p "$dir/bin"
  CGO_ENABLED=0 go -C tools/pulumi build -trimpath -o "$dir/bin/" \
    -ldflags "-s -w -X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=v$CURRENT" tool
}

if [ "${1:-}" = --for-tests ]; then
  oldest
  current_from_source || from_release "$TOOLS/pulumi-current" "$CURRENT"
fi

# The oldest is a last resort, kept only until a current one is here: before 3.230 there is no journal, and large stacks
# are far slower.
LINK=$TOOLS/bin/pulumi
if [ "$(readlink "$LINK")" = ../pulumi-oldest/bin/pulumi ] && is_installed "$TOOLS/pulumi-current" "$CURRENT"; then
  rm "$LINK"
fi

[ -x "$LINK" ] && exit
if have pulumi; then
  chosen=$(command -v pulumi)
elif is_installed "$TOOLS/pulumi-current" "$CURRENT" || from_release "$TOOLS/pulumi-current" "$CURRENT" ||
  current_from_source; then
  chosen=../pulumi-current/bin/pulumi
elif have micromamba && oldest; then
  echo "Only Pulumi $OLDEST could be had, which is slow on large stacks. To use a later one, put it on the PATH and" \
    "remove .tools/bin/pulumi." >&2
  chosen=../pulumi-oldest/bin/pulumi
else
  echo "No Pulumi CLI could be had. Install $OLDEST or later: https://www.pulumi.com/docs/install/" >&2
  exit 1
fi
ln -sf "$chosen" "$LINK"
