//! A schema's descriptions as doc comments.

use super::emit;
use crate::schema::Docs;

/// The doc comment and the deprecation of an item.
pub fn attributes(docs: &Docs, indent: &str) -> String {
    let mut code = String::new();
    for line in docs.description.as_deref().map(summary).unwrap_or_default() {
        emit!(code, "{}", format!("{indent}/// {line}").trim_end());
    }
    if let Some(reason) = &docs.deprecation {
        emit!(code, "{indent}#[deprecated = {:?}]", summary(reason).join(" "));
    }
    code
}

/// The lines before the first heading or example, which would be in other languages.
pub fn summary(description: &str) -> Vec<String> {
    let text = replace_between(description, "{{% ref ", "%}}", |target| {
        format!("`{}`", target.trim().rsplit(['/', ':']).next().unwrap_or_default())
    });
    // Bridged providers spell each name once for every language, in the attributes of a span.
    let text = replace_between(&text, "<span pulumi-lang-", "\">", |_| String::new()).replace("</span>", "");
    let is_prose = |line: &&str| !["#", "{{%", "<!--"].iter().any(|start| line.starts_with(start)) && !has_fence(line);
    // Indented lines would be run as doctests, and the compiler refuses carriage returns and direction marks.
    let allowed =
        |letter: &char| !letter.is_control() && !matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let prose = text.trim().lines().map(str::trim).take_while(is_prose);
    let mut lines: Vec<String> = prose.map(|line| line.chars().filter(allowed).collect()).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn has_fence(line: &str) -> bool {
    line.contains("```") || line.starts_with("~~~")
}

fn replace_between(text: &str, open: &str, close: &str, replacement: impl Fn(&str) -> String) -> String {
    let mut parts = text.split(open);
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (inside, rest) = part.split_once(close).unwrap_or(("", part));
        result += &(replacement(inside) + rest);
    }
    result
}
