//! The shell scripts that write, observe and remove files. They are the same on every target.
//!
//! A single file is treated as a folder of one: `root` is its parent. Only entries that the resource wrote are ever
//! touched, so what a user adds to a managed folder stays.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::source::Source;
use crate::shell::quote;

/// Names for one command, far below any system's limit on arguments.
const BATCH: usize = 100;
/// Starts a line of output that names a folder which did not exist before.
pub(super) const MADE: &str = "made ";

const PRELUDE: &str = r#"set -e
fail() { printf '%s\n' "$*" >&2; exit 1; }
if command -v sha256sum >/dev/null; then digest() { sha256sum "$@"; }
elif command -v shasum >/dev/null; then digest() { shasum -a 256 "$@"; }
else fail "it has neither sha256sum nor shasum, which files are checked with"; fi
if stat -c %a / >/dev/null 2>&1; then describe() { stat -c '%a %u %g %n' "$@"; }
else describe() { stat -f '%Lp %u %g %N' "$@"; }; fi
"#;

/// New folders go to the owner too: a root-owned `~/.config` breaks a home.
const FOLDER: &str = r#"umask 022
folder() {
  [ -d "$1" ] && return
  mkdir "$1" 2>/dev/null || { [ -d "$1" ] && return; mkdir "$1"; }
  printf 'made %s\n' "$1"
  [ -z "$owner" ] || chown "$owner" "$1"
}
case $owner in ''|*:*) ;; *) owner=$owner:$(id -g "$owner" 2>/dev/null || echo "$owner") ;; esac
"#;

pub(super) fn join(root: &str, name: &str) -> String {
    format!("{}/{name}", root.trim_end_matches('/'))
}

/// `root` and the folders above it, outermost first.
pub(super) fn folders_down_to(root: &str) -> impl Iterator<Item = &str> {
    root.match_indices('/').skip(1).map(|(end, _)| &root[..end]).chain([root])
}

/// `command ./NAME... tail`, as many times as it takes.
fn for_names<'a>(script: &mut String, command: &str, names: impl IntoIterator<Item = &'a str>, tail: &str) {
    let words: Vec<String> = names.into_iter().map(|name| quote(&format!("./{name}"))).collect();
    for batch in words.chunks(BATCH) {
        let _ = writeln!(script, "{command} {} {tail}", batch.join(" "));
    }
}

/// Prints the hash, mode and owner of each file that is there.
fn report(script: &mut String, names: &[&str]) {
    for_names(script, "digest", names.iter().copied(), "2>/dev/null || :");
    for_names(script, "describe", names.iter().copied(), "2>/dev/null || :");
}

pub(super) struct Placement<'a> {
    pub root: &'a str,
    pub owner: Option<&'a str>,
    /// The octal modes of plain and of executable files.
    pub modes: [&'a str; 2],
    /// Files and folders of an earlier write that are no longer wanted.
    pub stale_files: Vec<&'a str>,
    pub stale_folders: Vec<&'a str>,
}

/// Reads [`Source::stream`] into a private folder beside its destination, checks it, and renames it into place.
/// Prints the folders it made, then what [`observe`] would.
pub(super) fn write(source: &Source, place: &Placement) -> String {
    let root = quote(place.root);
    let names: Vec<&str> = source.files.iter().map(|file| file.name.as_str()).collect();
    let mut script = format!("{PRELUDE}owner={}\n{FOLDER}", quote(place.owner.unwrap_or_default()));
    for folder in folders_down_to(place.root) {
        let _ = writeln!(script, "folder {}", quote(folder));
    }
    let stage = quote(&join(place.root, &format!(".pulumi-coder-{}", uuid::Uuid::new_v4().simple())));
    let _ = writeln!(
        script,
        "stage={stage}; trap 'cd /; rm -rf \"$stage\"; cat >/dev/null' EXIT; trap 'exit 143' TERM HUP INT"
    );
    script.push_str("mkdir -m 700 \"$stage\"; cd \"$stage\"\n");
    if !source.is_folder {
        for_names(&mut script, "cat >", names.iter().copied(), "");
    } else if !names.is_empty() {
        // -m, since the clocks may differ; -o, since the archive's owner means nothing here.
        script.push_str("tar -xmof -\n");
    }
    for batch in source.files.chunks(BATCH) {
        let lines: Vec<String> = batch.iter().map(|file| quote(&format!("{}  ./{}", file.sha256, file.name))).collect();
        let _ = writeln!(
            script,
            "printf '%s\\n' {} | digest -c >/dev/null 2>&1 || \
             fail 'the data did not arrive whole, or `source` changed on the way; nothing was replaced'",
            lines.join(" ")
        );
    }
    if place.owner.is_some() {
        for_names(&mut script, "chown \"$owner\"", names.iter().copied(), "");
    }
    for (executable, mode) in [false, true].into_iter().zip(place.modes) {
        let files = source.files.iter().filter(|file| file.executable == executable);
        for_names(&mut script, &format!("chmod {}", quote(mode)), files.map(|file| file.name.as_str()), "");
    }

    let _ = writeln!(script, "cd {root}");
    take_away(&mut script, &place.stale_files, &place.stale_folders);
    for folder in &source.folders {
        let _ = writeln!(script, "folder {}", quote(&join(place.root, folder)));
    }
    let check = r#"do [ ! -d "$f" ] || fail "${f#./} is a folder there, and a file never replaces one"; done"#;
    for_names(&mut script, "for f in", names.iter().copied(), &format!("; {check}"));
    script.push_str("cd \"$stage\"\n");
    let mut by_folder: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for name in &names {
        by_folder.entry(name.rsplit_once('/').map_or("", |(folder, _)| folder)).or_default().push(name);
    }
    for (folder, names) in by_folder {
        for_names(&mut script, "mv -f", names, &quote(&join(place.root, folder)));
    }
    let _ = writeln!(script, "cd {root}");
    report(&mut script, &names);
    script
}

/// Prints the hash, mode and owner of each file, and nothing if none is left.
pub(super) fn observe(root: &str, names: &[&str]) -> String {
    let mut script = format!("{PRELUDE}cd {} 2>/dev/null || exit 0\n", quote(root));
    report(&mut script, names);
    script
}

/// Removes the files, then those of the folders that this leaves empty.
pub(super) fn remove(root: &str, names: &[&str], folders: &[&str]) -> String {
    let mut script = format!("set -e\n[ -d {0} ] || exit 0\ncd {0}\n", quote(root));
    take_away(&mut script, names, folders);
    script
}

/// `folders` are absolute, each after its parent. A folder that took a file's place is not ours, and stays.
fn take_away(script: &mut String, names: &[&str], folders: &[&str]) {
    let keep_folders = r#"; do [ -d "$f" ] || set -- "$@" "$f"; done; [ $# = 0 ] || rm -f "$@""#;
    for_names(script, "set --; for f in", names.iter().copied(), keep_folders);
    let deepest_first: Vec<String> = folders.iter().rev().map(|folder| quote(folder)).collect();
    for batch in deepest_first.chunks(BATCH) {
        let _ = writeln!(script, "rmdir {} 2>/dev/null || :", batch.join(" "));
    }
}
