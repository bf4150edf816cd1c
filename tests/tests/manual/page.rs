//! A page of the manual, as GitHub reads it.

use std::fs;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use pulumi_coder_tests::checkout;

/// A code block. Its fence reads `LANGUAGE`, `LANGUAGE not-run`, or `text figure` for a drawing.
pub struct Block {
    /// The page and the line.
    pub place: String,
    pub language: String,
    pub text: String,
}

#[derive(Default)]
pub struct Page {
    /// Relative to the checkout.
    pub path: String,
    /// The examples that no test has taken yet.
    examples: Vec<Block>,
    pub not_run: Vec<Block>,
    /// The code inside sentences and tables.
    pub spans: Vec<String>,
    pub links: Vec<String>,
    pub anchors: Vec<String>,
    /// The cells of every table's rows, as plain text.
    pub rows: Vec<Vec<String>>,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let names = fs::read_dir(checkout().join("docs")).unwrap().map(|entry| entry.unwrap().file_name());
        let paths = names.map(|name| format!("docs/{}", name.display())).chain(["README.md".into()]);
        paths.map(|path| Self::open(&path)).collect()
    }

    pub fn open(path: &str) -> Self {
        let markdown = fs::read_to_string(checkout().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"));
        Self::parse(path, &markdown)
    }

    pub fn parse(path: &str, markdown: &str) -> Self {
        let mut page = Self { path: path.into(), ..Self::default() };
        let (mut text, mut fence) = (String::new(), String::new());
        for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    fence = if let CodeBlockKind::Fenced(words) = kind { words.to_string() } else { String::new() };
                    text.clear();
                }
                Event::Start(Tag::Heading { .. } | Tag::TableCell) => text.clear(),
                Event::Start(Tag::TableHead | Tag::TableRow) => page.rows.push(Vec::new()),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Text(more) => text += &more,
                Event::Code(code) => {
                    text += &code;
                    page.spans.push(code.to_string());
                }
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::End(TagEnd::TableCell) => page.rows.last_mut().unwrap().push(text.clone()),
                Event::End(TagEnd::CodeBlock) => {
                    let place = format!("{path}:{}", markdown[..range.start].matches('\n').count() + 1);
                    let (language, mark) = fence.split_once(' ').unwrap_or((&fence, ""));
                    let block = Block { place, language: language.into(), text: text.clone() };
                    match (language, mark) {
                        (_, "") => page.examples.push(block),
                        (_, "not-run") => page.not_run.push(block),
                        ("text", "figure") => {}
                        _ => panic!("{}: the mark {mark:?} is unknown", block.place),
                    }
                }
                _ => {}
            }
        }
        page
    }

    /// The examples in one language, which must be as many as the test names.
    #[track_caller]
    pub fn take<const N: usize>(&mut self, language: &str) -> [String; N] {
        let texts = self.take_all(language);
        let count = texts.len();
        texts.try_into().unwrap_or_else(|_| panic!("{} has {count} {language} blocks; its test takes {N}", self.path))
    }

    /// The examples in one language, for a page whose blocks add up to one file.
    pub fn take_all(&mut self, language: &str) -> Vec<String> {
        self.examples.extract_if(.., |block| block.language == language).map(|block| block.text).collect()
    }

    pub fn assert_all_taken(&self) {
        if let Some(Block { place, language, .. }) = self.examples.first() {
            panic!("{place}: no test takes this {language} block; see docs/testing.md");
        }
    }
}

fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}
