#!/bin/sh
# Downloads the Coder agent and runs it.
export CODER_AGENT_URL="@URL@" CODER_AGENT_AUTH="@AUTH@"
url="${CODER_AGENT_URL}bin/coder-@PLATFORM@"
trap "kill \$! 2>/dev/null; exit 143" TERM
pause() { sleep "$1" & wait $!; }
give_up() {
  echo "coder: $1. Waiting a day, so that this can be read." >&2
  pause 86400
  exit 1
}
has() { command -v "$1" >/dev/null 2>&1; }
if has curl; then fetch() { curl -fsSL --compressed --connect-timeout 30 -o "$1" "$url"; }
elif has wget; then fetch() { wget -q -O "$1" "$url"; }
elif has busybox; then fetch() { busybox wget -q -O "$1" "$url"; }
else give_up "the image has no curl or wget; add one"
fi
dir="${BINARY_DIR:-$(mktemp -d "${TMPDIR:-/tmp}/coder.XXXXXX")}"
mkdir -p "$dir" && [ -w "$dir" ] || give_up "cannot write the agent; set BINARY_DIR to a writable folder"
delay=1
while :; do
  if ! fetch "$dir/coder.new"; then problem="cannot download $url"
  elif chmod +x "$dir/coder.new" && "$dir/coder.new" --version </dev/null | grep Coder >/dev/null; then break
  else problem="what $url gave does not run here; check proxies, the architecture and BINARY_DIR"
  fi
  echo "coder: $problem. Trying again in $delay s." >&2
  pause "$delay"
  delay=$((delay < 15 ? delay * 2 : 30))
done
mv -f "$dir/coder.new" "$dir/coder" || give_up "cannot write $dir/coder"
if [ "${USE_CAP_NET_ADMIN:-}" = true ] && [ "$(id -u)" != 0 ]; then
  sudo -n setcap cap_net_admin+ep "$dir/coder" || echo "coder: going on without CAP_NET_ADMIN." >&2
fi
exec "$dir/coder" agent
