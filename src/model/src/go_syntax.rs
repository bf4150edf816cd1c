//! What Go's standard library parses, since Coder's verdicts on numbers, lists, durations and URLs are Go's.

/// Whether `strconv.ParseFloat` takes `text`.
pub(crate) fn is_float(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text).to_ascii_lowercase();
    if let Some((mantissa, exponent)) = unsigned.strip_prefix("0x").and_then(|hex| hex.split_once('p')) {
        let digits = mantissa.replacen('.', "", 1);
        let is_hex = !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_hexdigit());
        return is_hex && exponent.parse::<i32>().is_ok_and(|exponent| exponent < 1024);
    }
    // Rust also takes a signed NaN, and rounds what is too large to infinity.
    text.parse::<f64>()
        .is_ok_and(|number| number.is_finite() || unsigned.starts_with("inf") || text.eq_ignore_ascii_case("nan"))
}

/// Whether `strconv.ParseBool` takes `text`.
pub(crate) fn is_bool(text: &str) -> bool {
    ["1", "t", "T", "true", "True", "TRUE", "0", "f", "F", "false", "False", "FALSE"].contains(&text)
}

/// `text` as Go decodes JSON into a list of strings, where null is an empty list or string.
pub(crate) fn list(text: &str) -> Option<Vec<String>> {
    let items: Option<Vec<Option<String>>> = serde_json::from_str(text).ok()?;
    Some(items.into_iter().flatten().map(Option::unwrap_or_default).collect())
}

/// Whether `time.ParseDuration` takes `text`.
pub(crate) fn is_duration(text: &str) -> bool {
    let in_number = |c: char| c.is_ascii_digit() || c == '.';
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return true;
    }
    loop {
        let (number, after) = rest.split_at(rest.find(|c| !in_number(c)).unwrap_or(rest.len()));
        let (unit, after) = after.split_at(after.find(in_number).unwrap_or(after.len()));
        if number.parse::<f64>().is_err() || !["ns", "us", "µs", "μs", "ms", "s", "m", "h"].contains(&unit) {
            return false;
        }
        if after.is_empty() {
            return true;
        }
        rest = after;
    }
}

/// What `url.Parse` would object to. It is lax: empty text and bare paths pass.
pub(crate) fn url(text: &str) -> Result<(), &'static str> {
    let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
    if text.contains(|c: char| c.is_ascii_control()) {
        return Err("a control character");
    }
    escapes(fragment)?;
    let text = text.split('?').next().unwrap_or_default();
    let rest = match text.split_once(':') {
        Some((scheme, rest)) if is_scheme(scheme) && !rest.starts_with('/') => return Ok(()),
        Some((scheme, rest)) if is_scheme(scheme) => rest,
        Some((first, _)) if !first.contains('/') => return Err("a malformed scheme"),
        _ => text,
    };
    if let Some(authority) = rest.strip_prefix("//").and_then(|rest| rest.split('/').next()) {
        host(authority.rsplit('@').next().unwrap_or_default())?;
    }
    escapes(rest)
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}

fn host(text: &str) -> Result<(), &'static str> {
    if text.contains([' ', '\\', '^', '`', '{', '|', '}']) {
        return Err("a malformed host");
    }
    let after_address = if text.starts_with('[') { text.rsplit_once(']').ok_or("a malformed host")?.1 } else { text };
    match after_address.rsplit_once(':') {
        Some((_, port)) if !port.bytes().all(|b| b.is_ascii_digit()) => Err("a malformed port"),
        _ => Ok(()),
    }
}

fn escapes(text: &str) -> Result<(), &'static str> {
    let is_escape = |after: &str| after.as_bytes().get(..2).is_some_and(|two| two.iter().all(u8::is_ascii_hexdigit));
    if text.split('%').skip(1).all(is_escape) { Ok(()) } else { Err("a % that is not an escape") }
}
