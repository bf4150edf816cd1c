#!/usr/bin/env bash
# Leaves cargo-deny, shellcheck and actionlint in .tools/linters/bin, or finds them on the PATH.
set -euo pipefail
source tools/setup/lib.sh

DENY=0.19.0

if have micromamba; then
  conda_env "$TOOLS/linters" "cargo-deny=$DENY" shellcheck=0.11.0 actionlint=1.7.12
  exit
fi

PATH=$TOOLS/linters/bin:$PATH
have cargo-deny || cargo install --locked --root "$TOOLS/linters" "cargo-deny@$DENY"
have actionlint || GOBIN=$TOOLS/linters/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
have shellcheck || apt_install shellcheck
have shellcheck || {
  echo "Install shellcheck (https://www.shellcheck.net), or micromamba, which then fetches it." >&2
  exit 1
}
