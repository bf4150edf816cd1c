//! A program that ends early has not declared everything, and the engine would delete the rest.

use crate::Desk;

fn assert_nothing_is_deleted(desk: &Desk, modes: &[(&str, &str)]) {
    desk.build("start").ok();
    for (mode, message) in modes {
        desk.mode(mode).build("stop").failed().says(message);
        assert!(desk.has("files/late"), "{mode} deleted a resource");
    }
    assert!(desk.names().contains(&"late".to_owned()));
}

#[test]
fn python() {
    let program = r#"
file("early")
async def later():
    await asyncio.sleep(3600)
    file("late")
async def failing():
    raise ValueError("lost in a task")
if mode == "sys.exit": sys.exit(0)
elif mode == "os._exit": os._exit(0)
elif mode == "killed": os.kill(os.getpid(), 9)
elif mode == "task": asyncio.ensure_future(later())
elif mode == "failed task": asyncio.ensure_future(failing())
elif mode == "coroutine": later()
elif mode == "log.error": pulumi.log.error("giving up")
elif mode == "apply": pulumi.Output.from_input(1).apply(lambda one: one / 0)
elif mode == "check": coder.Agent("main", os="plan9", arch="amd64")
elif mode == "create": compute.Command("fails", create="echo no luck >&2; exit 3")
else: file("late")"#;
    for desk in Desk::python_on_each_cli(program) {
        assert_nothing_is_deleted(
            &desk,
            &[
                ("sys.exit", "called exit(0)"),
                ("os._exit", "exited before its end"),
                ("killed", "SIGKILL"),
                ("task", "`later` was still running"),
                ("failed task", "lost in a task"),
                ("coroutine", "never awaited"),
                ("log.error", "giving up"),
                ("apply", "ZeroDivisionError"),
                ("check", "plan9"),
                ("create", "no luck"),
            ],
        );
    }
}

#[test]
fn typescript() {
    let [_, desk] = Desk::twins(
        "",
        r#"
file("early");
const never = () => new Promise<void>(() => {});
const pause = () => new Promise((done) => setTimeout(done, 50));
async function main(wait: () => Promise<unknown>) { await wait(); file("late"); }
if (mode === "exit") process.exit(0);
else if (mode === "export") module.exports = () => main(never);
else if (mode === "unawaited") main(never);
else if (mode === "then") never().then(() => file("late"));
else if (mode === "input") file("late", never());
else if (mode === "later throw") main(() => pause().then(() => { throw new Error("thrown later"); }));
else if (mode === "log.error") pulumi.log.error("giving up");
else if (mode === "create") new compute.Command("fails", { create: "echo no luck >&2; exit 3" });
else main(pause);"#,
    );
    assert_nothing_is_deleted(
        &desk,
        &[
            ("exit", "exited before its end"),
            ("export", "never settles"),
            ("unawaited", "never settles"),
            ("then", "never settles"),
            ("input", "never settles"),
            ("later throw", "thrown later"),
            ("log.error", "giving up"),
            ("create", "no luck"),
        ],
    );
}

#[test]
fn a_program_that_throws_shows_its_own_traceback_and_the_state_holds_what_it_made() {
    let desks = Desk::twins(
        "def explode(_):\n    raise ValueError('boom')\nmade = file('made')\nif not pulumi.runtime.is_dry_run(): made.id.apply(explode)",
        "function explode(): never {\n  throw new Error('boom');\n}\nconst made = file('made');\nif (!pulumi.runtime.isDryRun()) made.id.apply(explode);",
    );
    for (desk, place) in desks.iter().zip(["\"__main__.py\", line 12, in explode", "explode (index.ts:12"]) {
        desk.build("start").failed().says(place).says("boom").never_says("launcher");
        assert_eq!(desk.names(), ["made"]);
    }
}
