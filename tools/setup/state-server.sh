#!/usr/bin/env bash
# What the state server's tests need: PostgreSQL, a browser, and openssl to make the stand-in GitLab's signing key.
set -euo pipefail
# shellcheck source=tools/setup/lib.sh
. tools/setup/lib.sh

packages=()
compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || have initdb || packages+=(postgresql)
have chromedriver || packages+=(chromium chromium-driver fonts-dejavu-core)
have openssl || packages+=(openssl)
[ ${#packages[@]} -eq 0 ] || apt_install "${packages[@]}"
