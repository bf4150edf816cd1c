#!/usr/bin/env bash
# Installs pulumi-coder as a newcomer would, far from any checkout and with an empty home, and takes a workspace through
# its life in each language. It needs `pulumi`, Python, Node.js, Cargo and curl on the PATH.
#
#   try-install.sh ARCHIVE.tar.gz
#   try-install.sh GIT_URL [OPTION OF `cargo install`]...
#   try-install.sh FOLDER_OF_INSTALLED_BINARIES
#
# WARM_CACHE may name a cache of prepared templates, which saves installing and compiling their dependencies.
set -euo pipefail

fail() {
  echo "error: $*" >&2
  exit 1
}

# wait_until WHAT COMMAND...
wait_until() {
  local what=$1 deadline=$((SECONDS + 300))
  shift
  until "$@"; do
    [ $SECONDS -lt $deadline ] || fail "gave up waiting until $what"
    sleep 0.05
  done
}

step() {
  printf '\n\033[1m$ pulumi-coder %s\033[0m\n' "$*"
  pulumi-coder "$@"
}

trial=$(mktemp -d "${TMPDIR:-/tmp}/try-install.XXXXXX")
server='' running=''
clean_up() {
  [ -z "$running" ] || pulumi-coder delete "$running" || true
  [ -z "$server" ] || kill "$server"
  rm -rf "$trial"
}
trap clean_up EXIT

mkdir "$trial/installed" "$trial/home" "$trial/tmp"
bin=$trial/installed/bin
case ${1:-} in
*://*) cargo install --locked --root "$trial/installed" --git "$@" pulumi-coder ;;
*.tar.gz) tar -xzf "$1" -C "$trial/installed" --strip-components 1 ;;
*)
  [ -d "${1:-}" ] || fail "give an archive, a git URL or a folder of binaries"
  bin=$(cd "$1" && pwd)
  ;;
esac
# Otherwise one that is later on the PATH would be tried in its place.
[ -x "$bin/pulumi-coder" ] || fail "$1 holds no pulumi-coder"

# The toolchain is the machine's. Everything else starts empty.
export RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}
cargo_home=${CARGO_HOME:-$HOME/.cargo}
for name in $(compgen -e); do
  case $name in PULUMI_* | CODER_* | XDG_* | CARGO_HOME | CARGO_TARGET_DIR) unset "$name" ;; esac
done
export HOME=$trial/home PULUMI_HOME=$trial/home/.pulumi TMPDIR=$trial/tmp PATH=$bin:$PATH
export PULUMI_SKIP_UPDATE_CHECK=true no_proxy=127.0.0.1${no_proxy:+,$no_proxy}
cd "$HOME"
if [ -n "${WARM_CACHE:-}" ]; then
  export CARGO_HOME=$cargo_home
  mkdir .pulumi-coder
  ln -s "$WARM_CACHE" .pulumi-coder/cache
fi

# Stands in for a Coder server. Its agent only leaves a mark in the workspace's home.
python3 - >"$trial/context.json" <<'END' &
import http.server, json, socketserver

class Agent(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.wfile.write(b'HTTP/1.0 200 OK\r\n\r\n#!/bin/sh\necho Coder\n[ "$1" != agent ] || : >"$HOME/agent-ran"\n')

server = socketserver.TCPServer(("127.0.0.1", 0), Agent)
print(json.dumps({"url": f"http://127.0.0.1:{server.server_address[1]}"}), flush=True)
server.serve_forever()
END
server=$!
wait_until "the stand-in for Coder listens" test -s "$trial/context.json"

homes=$HOME/.local/share/coder-workspaces
agent_ran() { compgen -G "$homes/*/home/agent-ran" >/dev/null; }

step --version
step doctor --language python --language typescript --language rust
for language in python typescript rust; do
  step new local "my-$language" --language $language
  step check "my-$language"
  [ -s "my-$language/coder.tf" ] || fail "check wrote no coder.tf"
  running=my-$language
  step start "my-$language" --context "$trial/context.json"
  wait_until "the workspace runs its agent" agent_ran
  step delete "my-$language"
  running=''
  [ -z "$(ls -A "$homes")" ] || fail "delete left a home in $homes"
done
step install
printf '\nIt works in Python, TypeScript and Rust.\n'
