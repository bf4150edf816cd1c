# Shared by the set-up scripts, which run from the root of the checkout.
# shellcheck shell=bash

TOOLS="$PWD/.tools"
mkdir -p "$TOOLS/bin"

have() { command -v "$1" >/dev/null 2>&1; }

# conda_env DIR SPEC...: installs conda-forge packages in DIR, once for each list of packages.
conda_env() {
  local dir=$1
  shift
  [ "$(cat "$dir/.packages" 2>/dev/null)" = "$*" ] && return
  have micromamba || {
    echo "micromamba is needed to install $*: see https://mamba.readthedocs.io" >&2
    return 1
  }
  rm -rf "$dir"
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$dir" "$@" >/dev/null || return
  echo "$*" >"$dir/.packages"
}

# apt_install PACKAGE...: installs the Debian packages that are missing, without starting their services.
apt_install() {
  local package missing=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -eq 0 ] && return
  if ! have apt-get || [ "$(id -u)" != 0 ]; then
    echo "Not installed: ${missing[*]}. The tests that need them will be skipped." >&2
    [ "${CI:-}" != true ]
    return
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive RUNLEVEL=1 apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
