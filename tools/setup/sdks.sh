#!/usr/bin/env bash
# Installs what the SDKs are linted, type-checked and tested with.
set -euo pipefail
. tools/setup/lib.sh

# once STAMP WANTED COMMAND...: runs COMMAND unless STAMP records that it has succeeded for WANTED.
once() {
  local stamp=$1 wanted=$2
  shift 2
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
  "$@"
  echo "$wanted" >"$stamp"
}

pip_install() { "$1/bin/python" -m pip install --quiet --disable-pip-version-check "${@:2}"; }

[ -x "$TOOLS/venv/bin/python" ] || python3 -m venv "$TOOLS/venv"
once "$TOOLS/venv/.installed" "$(cksum <tools/python/requirements.txt)" \
  pip_install "$TOOLS/venv" --requirement tools/python/requirements.txt

# The oldest Python and the oldest Pulumi SDK that are supported.
if have micromamba; then
  conda_env "$TOOLS/python-oldest" python=3.9 pip
  oldest=(pulumi==3.125.0 pytest==8.4.2)
  once "$TOOLS/python-oldest/.installed" "${oldest[*]}" pip_install "$TOOLS/python-oldest" "${oldest[@]}"
else
  echo "micromamba is missing, so the tests on Python 3.9 will be skipped." >&2
fi

# Without scripts: that of @pulumi/kubernetes would download its plugin.
mkdir -p "$TOOLS/node"
cp package.json package-lock.json "$TOOLS/node"
once "$TOOLS/node/.installed" "$(cksum <package-lock.json)" \
  npm ci --prefix "$TOOLS/node" --ignore-scripts --no-audit --no-fund --silent
[ -e node_modules ] || ln -sfn .tools/node/node_modules node_modules
