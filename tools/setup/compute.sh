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
have busybox || packages+=(busybox)
have dockerd || packages+=(docker.io)
have podman || packages+=(podman)
have lxd || packages+=(lxd)
apt_install "${packages[@]}"

if have micromamba || [ "${CI:-}" = true ]; then
  conda_env "$TOOLS/kubernetes" kubernetes-server kubernetes-client etcd
fi
