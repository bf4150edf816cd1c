//! Regular expressions in Go's dialect, which Coder's form and server apply to the same values.

use regex::{Regex, RegexBuilder};
use regex_syntax::ast::{Ast, ClassAsciiKind, RepetitionKind, RepetitionRange, parse::Parser};

const LONGEST_PATTERN: usize = 64 << 10;
/// Go's limit on a repeat count, and on the product of counts that lie inside each other.
const MOST_REPEATS: u32 = 1000;
/// Room for that many repeats of a Unicode class. The default, 10 MiB, refuses `\pL{1,255}`.
const LARGEST_COMPILED: usize = 64 << 20;

/// Compiles `pattern` as Go reads it, or says what is wrong with it.
pub(crate) fn compile(pattern: &str) -> Result<Regex, String> {
    if pattern.len() > LONGEST_PATTERN {
        return Err(format!("it is longer than the limit of {} KiB", LONGEST_PATTERN >> 10));
    }
    let translated = translate(pattern)?;
    check_repeats(&Parser::new().parse(&translated).map_err(|error| error.kind().to_string())?, MOST_REPEATS)?;
    RegexBuilder::new(&translated).size_limit(LARGEST_COMPILED).build().map_err(|error| {
        // The lines before the last quote the translation, which the author never wrote.
        error.to_string().lines().next_back().unwrap_or_default().trim_start_matches("error: ").to_owned()
    })
}

/// Refuses the repeats that Rust takes and Go does not. The parser's limit on nesting bounds the recursion.
fn check_repeats(ast: &Ast, allowed: u32) -> Result<(), String> {
    use RepetitionRange::{AtLeast, Bounded, Exactly};
    match ast {
        Ast::Repetition(repeat) => match (&*repeat.ast, &repeat.op.kind) {
            (Ast::Repetition(_), _) => Err("a repeat follows another, as in a++".to_owned()),
            (inner, &RepetitionKind::Range(Exactly(count) | AtLeast(count) | Bounded(_, count))) => {
                if count > allowed {
                    return Err(format!("its repeat counts come to more than {MOST_REPEATS}"));
                }
                check_repeats(inner, allowed.checked_div(count).unwrap_or(MOST_REPEATS))
            }
            (inner, _) => check_repeats(inner, allowed),
        },
        Ast::Group(group) => check_repeats(&group.ast, allowed),
        Ast::Concat(all) => all.asts.iter().try_for_each(|ast| check_repeats(ast, allowed)),
        Ast::Alternation(any) => any.asts.iter().try_for_each(|ast| check_repeats(ast, allowed)),
        _ => Ok(()),
    }
}

/// In Go the Perl classes are ASCII, and much that Rust gives a meaning stands for itself: `\<`, `[a&&b]`, a lone `{`.
fn translate(pattern: &str) -> Result<String, String> {
    let mut out = String::new();
    let mut rest = pattern;
    while let Some(c) = take(&mut rest) {
        match c {
            '\\' if let Some(quoted) = rest.strip_prefix('Q') => {
                let (literal, after) = quoted.split_once("\\E").unwrap_or((quoted, ""));
                out += &regex::escape(literal);
                rest = after;
            }
            '\\' => out += &escape(&mut rest)?,
            '[' => out += &class(&mut rest)?,
            '(' => out += group(&mut rest)?,
            '{' if !starts_with_counts(rest) => out += "\\{",
            _ => out.push(c),
        }
    }
    Ok(out)
}

fn take(rest: &mut &str) -> Option<char> {
    let c = rest.chars().next()?;
    *rest = &rest[c.len_utf8()..];
    Some(c)
}

/// Whether `text` starts as `2}`, `2,}` or `2,5}` does.
fn starts_with_counts(text: &str) -> bool {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    let counts = &text[..text.len() - after.len()];
    let (low, high) = counts.split_once(',').unwrap_or((counts, ""));
    let is_count = |digits: &str| digits == "0" || digits.starts_with(|c| c != '0') && !digits.contains(',');
    after.starts_with('}') && is_count(low) && (high.is_empty() || is_count(high))
}

/// Checks what follows a `(`, and drops a group's name: nothing reads it, and the two dialects allow different ones.
fn group(rest: &mut &str) -> Result<&'static str, String> {
    if let Some(named) = rest.strip_prefix("?P<").or(rest.strip_prefix("?<")) {
        let after = named.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let closed = after.strip_prefix('>').filter(|_| after.len() < named.len());
        *rest = closed.ok_or("a group's name takes letters, digits and _, and nothing can look behind")?;
        return Ok("(?:");
    }
    match rest.strip_prefix('?').map(|flags| flags.trim_start_matches(['i', 'm', 's', 'U', '-'])) {
        Some(after) if !after.starts_with([':', ')']) => {
            Err("(? takes only the flags i, m, s and U, and nothing can look ahead".to_owned())
        }
        _ => Ok("("),
    }
}

/// Translates what follows a backslash.
fn escape(rest: &mut &str) -> Result<String, String> {
    let c = take(rest).ok_or("it ends in a backslash")?;
    Ok(match c {
        'd' => "[0-9]".to_owned(),
        'D' => "[^0-9]".to_owned(),
        'w' => "[0-9A-Za-z_]".to_owned(),
        'W' => "[^0-9A-Za-z_]".to_owned(),
        's' => r"[\t\n\f\r ]".to_owned(),
        'S' => r"[^\t\n\f\r ]".to_owned(),
        'b' | 'B' => format!(r"(?-u:\{c})"),
        'p' | 'P' | 'x' if let Some((name, after)) = rest.strip_prefix('{').and_then(|open| open.split_once('}')) => {
            *rest = after;
            match name.strip_prefix('^') {
                Some(name) => format!(r"[^\{c}{{{name}}}]"),
                None => format!(r"\{c}{{{name}}}"),
            }
        }
        'p' | 'P' | 'x' | 'a' | 'f' | 't' | 'n' | 'r' | 'v' | 'A' | 'z' => format!(r"\{c}"),
        '0'..='7' if c == '0' || rest.starts_with(|next: char| next.is_digit(8)) => {
            let more = rest.chars().take(2).take_while(|next| next.is_digit(8)).count();
            let code = u32::from_str_radix(&format!("{c}{}", &rest[..more]), 8).unwrap_or_default();
            *rest = &rest[more..];
            format!(r"\x{{{code:x}}}")
        }
        _ if c.is_ascii() && !c.is_ascii_alphanumeric() => literal(c),
        _ => return Err(format!(r"\{c} is not an escape")),
    })
}

fn literal(c: char) -> String {
    regex::escape(c.encode_utf8(&mut [0; 4]))
}

/// Translates what follows the `[` of a class.
fn class(rest: &mut &str) -> Result<String, String> {
    let mut out = "[".to_owned();
    if let Some(after) = rest.strip_prefix('^') {
        out.push('^');
        *rest = after;
    }
    let start = out.len();
    // Whether the last item was one character, from which a hyphen makes a range.
    let (mut can_range, mut in_range) = (false, false);
    loop {
        let item = match take(rest).ok_or("a [ is never closed")? {
            ']' if out.len() > start => return Ok(out + "]"),
            '-' if can_range && !rest.starts_with(']') => {
                out.push('-');
                (can_range, in_range) = (false, true);
                continue;
            }
            '[' if let Some((name, after)) = rest.strip_prefix(':').and_then(|open| open.split_once(":]")) => {
                ClassAsciiKind::from_name(name.strip_prefix('^').unwrap_or(name)).ok_or("a [:class:] is unknown")?;
                *rest = after;
                format!("[:{name}:]")
            }
            '\\' if rest.starts_with(['b', 'B']) => return Err(r"\b and \B cannot be inside [ ]".to_owned()),
            '\\' => escape(rest)?,
            c => literal(c),
        };
        can_range = !in_range && !item.starts_with('[') && !item.to_ascii_lowercase().starts_with(r"\p");
        in_range = false;
        out += &item;
    }
}
