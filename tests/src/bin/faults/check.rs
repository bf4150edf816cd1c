//! What must hold after a fault.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use crate::{
    cloud::name_of,
    rig::{CONTEXT, Rig},
};

/// How long a process that was told to end, or a file that is being removed, may stay.
const SETTLING: Duration = Duration::from_secs(if cfg!(test) { 0 } else { 30 });
const STATE_BEGINS: &str = r#"{"format":"pulumi-coder-state""#;

fn require_none<T: std::fmt::Debug>(what: &str, found: impl IntoIterator<Item = T>) -> Result<(), String> {
    let found: Vec<_> = found.into_iter().collect();
    if found.is_empty() { Ok(()) } else { Err(format!("{what}: {found:?}")) }
}

/// The state opens, and holds every object that exists and whose id the program received.
pub fn state_is_whole(rig: &Rig) -> Result<(), String> {
    // In this order the check is sound even while a killed build's provider is still at work.
    let acknowledged = rig.cloud.noted("acknowledged");
    let state = rig.state();
    let existing = rig.cloud.objects();
    let mut held = BTreeSet::new();
    if !state.is_empty() {
        let copy = rig.sandbox.write("checked.state", state);
        let shown = rig.sandbox.run(&["state", "show", "checked.state", "--json"]);
        if shown.status != Some(0) {
            return Err(format!("the state does not open: {}", shown.stderr.trim()));
        }
        fs::remove_file(copy).expect("it was just written");
        for resource in shown.json()["resources"].as_array().into_iter().flatten() {
            // A command's id says nothing of what it made.
            let field = if resource["type"] == "compute:index:Command" { "name" } else { "id" };
            held.extend(resource[field].as_str().map(str::to_owned));
        }
    }
    require_none("the state lacks acknowledged resources", (&acknowledged & &existing).difference(&held))
}

/// No build so far has touched the home disk, or made a second in place of one that the program knew.
pub fn home_is_kept(rig: &Rig) -> Result<(), String> {
    let homes = |word| rig.cloud.noted(word).into_iter().filter(|object| name_of(object) == "home");
    let existing = rig.cloud.objects();
    let gone = homes("acknowledged").filter(|home| !existing.contains(home));
    require_none("a start or stop deleted the home", homes("deleting").chain(gone))?;
    require_none("the workspace got another home", homes("acknowledged").skip(1))
}

/// No secret is in a log, or in a file other than a state.
pub fn secrets_are_kept(rig: &Rig) -> Result<(), String> {
    require_none("a log shows secrets", rig.secrets.iter().filter(|&secret| rig.log.contains(secret)))?;
    require_none("files hold secrets", files_with_secrets(rig, |_, text| text.starts_with(STATE_BEGINS)))
}

/// After a delete: no process, no copy of the state, and no object but those whose create a log named as interrupted.
/// Returns the count of those.
pub fn nothing_is_left(rig: &Rig) -> Result<usize, String> {
    eventually(|| {
        require_none("processes are left", rig.orphans().into_iter().map(|orphan| orphan.arguments().join(" ")))?;
        require_none("files with secrets are left", files_with_secrets(rig, |path, _| path == rig.state_file()))
    })?;
    let (left, acknowledged, mut names) = (rig.cloud.objects(), rig.cloud.noted("acknowledged"), BTreeSet::new());
    require_none("the delete left acknowledged resources", left.intersection(&acknowledged))?;
    let was_named = |name| rig.log.contains(&format!("interrupted while creating {name:?}"));
    // One fault cuts short one create of a resource at most.
    let unexplained = left.iter().filter(|object| !was_named(name_of(object)) || !names.insert(name_of(object)));
    require_none("the delete left resources that no build named", unexplained).map(|()| left.len())
}

fn eventually(check: impl Fn() -> Result<(), String>) -> Result<(), String> {
    let deadline = Instant::now() + SETTLING;
    while Instant::now() < deadline {
        if check().is_ok() {
            return Ok(());
        }
        thread::sleep(Duration::from_millis(20));
    }
    check()
}

fn files_with_secrets(rig: &Rig, may_hold_them: impl Fn(&Path, &str) -> bool) -> Vec<PathBuf> {
    let mut files = files_below(&rig.sandbox.path(""));
    files.retain(|path| {
        let bytes = fs::read(path).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        !path.ends_with(CONTEXT) && !may_hold_them(path, &text) && rig.secrets.iter().any(|it| text.contains(it))
    });
    files
}

/// Links are not followed.
fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let below = |entry: fs::DirEntry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => files_below(&entry.path()),
        Ok(kind) if kind.is_file() => vec![entry.path()],
        _ => Vec::new(),
    };
    entries.flat_map(below).collect()
}

#[cfg(test)]
mod tests {
    use pulumi_coder_tests::{Cli, Sandbox};

    use super::*;
    use crate::{
        fault::{Build, Language, Route},
        rig::{SECRET_PARAMETER, prepare_templates},
    };

    #[track_caller]
    fn finds<T: std::fmt::Debug>(words: &str, verdict: Result<T, String>) {
        assert!(verdict.as_ref().is_err_and(|found| found.contains(words)), "expected {words:?}, got {verdict:?}");
    }

    #[test]
    fn each_check_fails_on_a_doctored_workspace() {
        if !cfg!(target_os = "linux") {
            return pulumi_coder_tests::skip("the campaign needs Linux");
        }
        let templates = Sandbox::default();
        let mut rig = Rig::new(Route::CommandLine, Cli::any(), &prepare_templates(&templates), false);
        rig.build(Build::FirstStart, Language::Python).unwrap();
        assert_eq!([state_is_whole, home_is_kept, secrets_are_kept].map(|check| check(&rig)), [Ok(()), Ok(()), Ok(())]);
        let (running, state) = (rig.snapshot(), rig.state());

        rig.sandbox.write(rig.state_file(), &state[..state.len() / 2]);
        finds("does not open", state_is_whole(&rig));
        rig.restore(&Default::default());
        rig.cloud.reset(&["machine.1".to_owned()].into()).unwrap();
        finds("lacks acknowledged resources: [\"machine.1", state_is_whole(&rig));

        rig.restore(&running);
        rig.cloud.note("acknowledged", "home.2").and_then(|()| rig.cloud.make("home.2")).unwrap();
        finds("another home", home_is_kept(&rig));
        rig.cloud.remove("home.2").unwrap();
        finds("deleted the home", home_is_kept(&rig));

        rig.restore(&running);
        let litter = rig.sandbox.write("home/builds/litter", SECRET_PARAMETER);
        finds("litter", secrets_are_kept(&rig));
        rig.log += SECRET_PARAMETER;
        finds("a log shows", secrets_are_kept(&rig));
        fs::remove_file(litter).unwrap();

        rig.sandbox.run(&["state", "rm", "record", "--workspace", "dev"]).ok();
        finds("lacks acknowledged resources: [\"record.", state_is_whole(&rig));
        rig.build(Build::Delete, Language::Python).unwrap();
        pulumi_coder_tests::wait_until("the delete's processes end", || rig.orphans().is_empty());
        finds("dev.state.backup", nothing_is_left(&rig));
        fs::remove_file(rig.state_file().with_added_extension("backup")).unwrap();
        finds("left acknowledged resources: [\"record.", nothing_is_left(&rig));

        rig.restore(&Default::default());
        rig.cloud.make("machine.1").unwrap();
        finds("no build named", nothing_is_left(&rig));
        rig.log += "A build was interrupted while creating \"machine\"";
        assert_eq!(nothing_is_left(&rig), Ok(1));
        rig.cloud.make("machine.2").unwrap();
        finds("no build named", nothing_is_left(&rig));

        let mut stray = rig.sandbox.command("sleep").arg("600").spawn().unwrap();
        pulumi_coder_tests::wait_until("it runs", || !rig.orphans().is_empty());
        finds("processes are left", nothing_is_left(&rig));
        stray.kill().and_then(|()| stray.wait()).unwrap();
    }
}
