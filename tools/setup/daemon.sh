#!/usr/bin/env bash
# Builds the stand-in Coder server that the daemon's tests and benchmarks talk to.
set -euo pipefail
. tools/setup/lib.sh

go build -C tests/coder-server -buildvcs=false -o "$TOOLS/bin/coder-server" .
