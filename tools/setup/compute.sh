#!/usr/bin/env bash
# Installs the engines that the compute provider's tests start: Docker, Podman, LXD and a Kubernetes node.
set -euo pipefail
source tools/setup/lib.sh

# They need root on Linux. Elsewhere their tests report a skip.
if [ "$(uname)" != Linux ] || [ "$(id -u)" != 0 ]; then
  echo "Not root on Linux: the tests on Docker, Podman, LXD and Kubernetes will be skipped." >&2
  exit 0
fi

# Debian starts a package's services when it is installed, unless a policy forbids it.
policy=/usr/sbin/policy-rc.d
if have apt-get && [ ! -e $policy ]; then
  trap 'rm -f $policy' EXIT
  printf '#!/bin/sh\nexit 101\n' >$policy
  chmod +x $policy
fi
packages=(iproute2 openssl)
have dockerd || packages+=(docker.io)
have podman || packages+=(podman)
have lxd || packages+=(lxd)
apt_install "${packages[@]}"

# The test image's programs. The package is only unpacked, since it conflicts with the busybox of other tests.
if have apt-get && [ ! -x "$TOOLS/busybox/bin/busybox" ]; then
  mkdir -p "$TOOLS/busybox/bin"
  (
    cd "$TOOLS/busybox"
    download() { apt-get download -qq -o APT::Sandbox::User=root busybox-static; }
    download || { apt-get update -qq && download; }
    dpkg-deb --extract busybox-static_*.deb .
    rm busybox-static_*.deb
    [ -x bin/busybox ] || cp usr/bin/busybox bin/
  )
fi

if have micromamba || [ "${CI:-}" = true ]; then
  conda_env "$TOOLS/kubernetes" kubernetes-server kubernetes-client etcd
fi
