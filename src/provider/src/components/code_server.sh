if has curl; then
  fetch() { curl -fsSL --retry 3 --connect-timeout 30 -o "$1" -- "$2"; }
  is_up() { curl -fs --noproxy '*' --max-time 2 -o /dev/null "http://127.0.0.1:$port/healthz"; }
elif has wget; then
  fetch() { wget -q -O "$1" -- "$2"; }
  is_up() { http_proxy='' wget -q -T 2 -O /dev/null "http://127.0.0.1:$port/healthz" 2>/dev/null; }
else
  fail "code-server: the image has no curl or wget; add one."
fi

prefix=$(in_home "$install_dir")
release="$prefix/$version"
server="$release/bin/code-server"
mkdir -p "$prefix"
if [ "$any_version" = true ] && has code-server; then
  server=code-server
elif [ ! -x "$server" ]; then
  case $(uname -s) in Darwin) os=macos ;; *) os=linux ;; esac
  case $(uname -m) in x86_64) arch=amd64 ;; aarch64) arch=arm64 ;; *) arch=$(uname -m) ;; esac
  archive="code-server-$version-$os-$arch.tar.gz"
  echo "Downloading $archive"
  # It is unpacked aside, so that an interrupted start leaves no half of a release.
  work=$(mktemp -d "$prefix/download.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  mkdir "$work/release"
  fetch "$work/archive" "${download_url%/}/v$version/$archive" ||
    fail "code-server: cannot download $archive; check version and downloadUrl."
  (cd "$work/release" && tar -xzf ../archive --strip-components=1 && [ -x bin/code-server ]) ||
    fail "code-server: what was downloaded is not a release; check downloadUrl and any proxy."
  rm -rf "$release"
  mv "$work/release" "$release"
fi

user_settings="${XDG_DATA_HOME:-$HOME/.local/share}/code-server/User/settings.json"
if [ -n "$settings" ] && [ ! -e "$user_settings" ]; then
  mkdir -p "${user_settings%/*}"
  printf '%s\n' "$settings" >"$user_settings"
fi

if [ $# -gt 0 ]; then installed=$("$server" --list-extensions) || installed=''; fi
for extension; do
  printf '%s\n' "$installed" | grep -qixF -e "$extension" ||
    "$server" "--install-extension=$extension" ||
    printf 'code-server: going on without the extension %s.\n' "$extension" >&2
done

if is_up; then
  echo "code-server is already running."
  exit 0
fi
log="$prefix/$port.log"
# Only the agent reaches this port, and Coder has checked who is asking.
nohup "$server" --auth none --bind-addr "127.0.0.1:$port" >"$log" 2>&1 </dev/null &
waited=0
until is_up; do
  if ! kill -0 $! 2>/dev/null || [ $((waited += 1)) -gt 120 ]; then
    tail -n 20 "$log" >&2
    fail "code-server did not start; its log is $log"
  fi
  sleep 1
done
echo "code-server is running."
