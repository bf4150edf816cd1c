//! The README and `docs/`: every example is taken by its page's test, or is marked `not-run` and only parsed.
//!
//! A page with a new block fails here until its function takes that block too.
#![allow(clippy::unwrap_used, reason = "a helper that panics fails its test")]

#[allow(dead_code, reason = "shared with the suite that tests `push`")]
#[path = "../terraform/api.rs"]
mod api;
mod deploying;
mod limits;
mod links;
mod page;
mod parsed;
mod rust;
mod state_server;
mod terminal;
mod writing;

use page::Page;

/// Makes a test of each page's function, which gives `None` after a reported skip.
macro_rules! pages {
    ($($path:literal => $module:ident::$test:ident,)*) => {
        const TESTED: &[&str] = &[$($path),*];
        $(
            #[test]
            fn $test() {
                let mut page = Page::open($path);
                if $module::$test(&mut page).is_some() {
                    page.assert_all_taken();
                }
            }
        )*
    };
}

pages! {
    "README.md" => writing::readme,
    "docs/getting-started.md" => writing::getting_started,
    "docs/templates.md" => writing::templates,
    "docs/porting.md" => writing::porting,
    "docs/compute.md" => writing::compute,
    "docs/components.md" => writing::components,
    "docs/mirror.md" => writing::mirror,
    "docs/prebuilds.md" => writing::prebuilds,
    "docs/dependencies.md" => writing::dependencies,
    "docs/command-line.md" => writing::command_line,
    "docs/rust.md" => rust::rust,
    "docs/coder-server.md" => deploying::coder_server,
    "docs/daemon.md" => deploying::daemon,
    "docs/migrating.md" => deploying::migrating,
    "docs/plain-pulumi.md" => deploying::plain_pulumi,
    "docs/state-server.md" => state_server::state_server,
    "docs/state-server-gitlab.md" => state_server::state_server_gitlab,
}

#[test]
fn a_page_without_a_test_has_no_example() {
    Page::all().iter().filter(|page| !TESTED.contains(&page.path.as_str())).for_each(Page::assert_all_taken);
}

#[test]
#[should_panic(expected = "sample.md:5: no test takes this toml block")]
fn a_block_that_no_test_takes_is_a_failure() {
    let mut page = Page::parse("sample.md", "```sh\nls\n```\n\n> ~~~toml\n> a = 1\n> ~~~\n");
    assert_eq!(page.take("sh"), ["ls\n"]);
    page.assert_all_taken();
}
