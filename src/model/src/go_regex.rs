//! Regular expressions in Go's dialect, which Coder's form and server apply to the same values.

use regex::Regex;

/// Compiles `pattern` as Go reads it, or says what is wrong with it.
pub(crate) fn compile(pattern: &str) -> Result<Regex, String> {
    Regex::new(&translate(pattern)?).map_err(|error| {
        // The lines before the last quote the translation, which the author never wrote.
        error.to_string().lines().next_back().unwrap_or_default().trim_start_matches("error: ").to_owned()
    })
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
            '{' => match rest.split_once('}').and_then(|(counts, _)| largest_count(counts)) {
                Some(1001..) => return Err("a repeat count is above 1000".to_owned()),
                Some(_) => out.push('{'),
                None => out += "\\{",
            },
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

/// The larger count of `2`, `2,` or `2,5`.
fn largest_count(counts: &str) -> Option<u64> {
    let count = |text: &str| text.parse::<u64>().ok().filter(|_| !text.starts_with('+'));
    match counts.split_once(',') {
        None => count(counts),
        Some((low, "")) => count(low),
        Some((low, high)) => Some(count(low)?.max(count(high)?)),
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
