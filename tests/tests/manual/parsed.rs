//! What can be checked without running it: blocks marked `not-run`, and the commands inside sentences.

use std::{collections::BTreeSet, fs};

use pulumi_coder_tests::{RunExt, Sandbox, binary, checkout};

use crate::page::{Block, Page};

const OUR_COMMANDS: [&str; 2] = ["pulumi-coder", "pulumi-state-server"];
const OUR_FOLDERS: [&str; 8] = ["deploy/", "docs/", "examples/", "proto/", "sdk/", "src/", "tests/", "tools/"];

fn is_make_target(name: &str) -> bool {
    let parts = fs::read_dir(checkout().join("make")).unwrap().map(|entry| entry.unwrap().path());
    let mut files = parts.chain([checkout().join("Makefile")]).map(|path| fs::read_to_string(path).unwrap());
    files.any(|text| text.contains(&format!("\n{name}:")))
}

/// What is wrong with a line's subcommands, flags, `make` targets or files of the checkout.
fn fault(sandbox: &Sandbox, line: &str) -> Option<String> {
    let words: Vec<_> = line.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
    let is_ours = |word: &&&str| OUR_FOLDERS.iter().any(|folder| word.starts_with(folder));
    if let Some(file) = words.iter().filter(is_ours).find(|file| !checkout().join(file).exists()) {
        return Some(format!("{file} does not exist"));
    }
    let divides = |word: &&str| word.starts_with('>') || ["|", "&&", "sudo", "--"].contains(word);
    words.split(divides).find_map(|command| match command {
        ["make", target, ..] if !is_make_target(target) => Some(format!("make has no target {target}")),
        [program, arguments @ ..] if OUR_COMMANDS.contains(program) && arguments.first() != Some(&"COMMAND") => {
            // The parser refuses what it does not know before it comes to `--help`, and then nothing runs.
            let run = sandbox.command(binary(program)).args(arguments).arg("--help").run();
            (run.status != Some(0)).then_some(run.stderr)
        }
        _ => None,
    })
}

#[test]
fn wrong_commands_are_noticed() {
    let sandbox = Sandbox::default();
    for line in ["sudo pulumi-coder instal", "a | pulumi-state-server --lisen x", "make biuld", "cat deploy/none"] {
        assert!(fault(&sandbox, line).is_some(), "{line}");
    }
}

#[test]
fn the_commands_and_files_in_sentences_exist() {
    let sandbox = Sandbox::default();
    let spans: BTreeSet<_> = Page::all().into_iter().flat_map(|page| page.spans).collect();
    let faults: Vec<_> = spans.iter().filter_map(|span| Some(format!("{span}: {}", fault(&sandbox, span)?))).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn blocks_that_are_not_run_parse() {
    let sandbox = Sandbox::default();
    for Block { place, language, text } in Page::all().into_iter().flat_map(|page| page.not_run) {
        let fault = match language.as_str() {
            "sh" => {
                let syntax = sandbox.command("bash").args(["-n", "-c", &text]).run();
                let commands = text.replace("\\\n", " ").lines().find_map(|line| fault(&sandbox, line));
                commands.or((syntax.status != Some(0)).then_some(syntax.stderr))
            }
            "hcl" => hcl::parse(&text).err().map(|error| error.to_string()),
            "toml" => text.parse::<toml::Table>().err().map(|error| error.to_string()),
            "ini" => {
                let is_valid = |line: &str| line.contains('=') || (line.starts_with('[') && line.ends_with(']'));
                text.lines().find(|line| !is_valid(line)).map(|line| format!("{line:?} is no section or setting"))
            }
            _ => Some(format!("nothing parses {language}")),
        };
        assert_eq!(fault, None, "{place}");
    }
}

#[test]
fn the_manual_says_which_pages_have_blocks_that_are_not_run() {
    let text = fs::read_to_string(checkout().join("docs/testing.md")).unwrap();
    let table = Page::parse("docs/testing.md", text.split_once("| Page | Blocks that are not run |").unwrap().1);
    let listed: BTreeSet<_> = table.links.iter().map(|link| format!("docs/{link}").replace("docs/../", "")).collect();
    let marked = Page::all().into_iter().filter(|page| !page.not_run.is_empty()).map(|page| page.path);
    assert_eq!(listed, marked.collect());
}
