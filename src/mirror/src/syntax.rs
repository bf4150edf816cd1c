//! HCL text, laid out as `terraform fmt` would.
//!
//! hcl-rs only reads here: its writer uses escapes such as `\b` that HCL does not have.

use std::fmt::{self, Display, Write};

use serde_json::Value;

/// `text` as a string literal in which nothing is interpolated.
pub(crate) fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '"' => literal += "\\\"",
            '\\' => literal += "\\\\",
            '\n' => literal += "\\n",
            '\r' => literal += "\\r",
            '\t' => literal += "\\t",
            // Parsers disagree about the usual escape, `$${`, when another `$` comes before it. None mistakes this one.
            '$' | '%' if characters.peek() == Some(&'{') => literal += &escaped(character),
            _ if character.is_control() || character == '\u{feff}' => literal += &escaped(character),
            _ => literal.push(character),
        }
    }
    literal + "\""
}

fn escaped(character: char) -> String {
    format!("\\u{:04x}", u32::from(character))
}

/// A JSON value as an HCL literal.
pub(crate) fn literal(value: &Value) -> String {
    let join = |items: Vec<String>| items.join(", ");
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", join(items.iter().map(literal).collect())),
        Value::Object(fields) if fields.is_empty() => "{}".to_owned(),
        Value::Object(fields) => {
            let field = |(name, value): (&String, _)| format!("{} = {}", quoted(name), literal(value));
            format!("{{ {} }}", join(fields.iter().map(field).collect()))
        }
        other => other.to_string(),
    }
}

/// A block or, when its heading ends in `=`, an object.
pub(crate) struct Block {
    heading: String,
    attributes: Vec<(String, String)>,
    blocks: Vec<Block>,
}

impl Block {
    pub fn new(heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), attributes: Vec::new(), blocks: Vec::new() }
    }

    /// An attribute whose value is an object of strings.
    pub fn object<'a>(name: &str, fields: impl IntoIterator<Item = (&'a String, &'a String)>) -> Self {
        let object = Self::new(format!("{name} ="));
        fields.into_iter().fold(object, |object, (name, value)| object.set(&quoted(name), Some(quoted(value))))
    }

    /// Adds an attribute, if there is an expression for it.
    pub fn set(mut self, name: &str, expression: Option<impl Display>) -> Self {
        self.attributes.extend(expression.map(|expression| (name.to_owned(), expression.to_string())));
        self
    }

    /// Adds a string attribute, even an empty one.
    pub fn string(self, name: &str, text: &str) -> Self {
        self.set(name, Some(quoted(text)))
    }

    /// Adds a string attribute, unless it is empty.
    pub fn text(self, name: &str, text: &str) -> Self {
        self.set(name, (!text.is_empty()).then(|| quoted(text)))
    }

    /// Adds a boolean attribute, if it is true.
    pub fn flag(self, name: &str, value: bool) -> Self {
        self.set(name, value.then_some(true))
    }

    pub fn nest(mut self, blocks: impl IntoIterator<Item = Block>) -> Self {
        self.blocks.extend(blocks);
        self
    }
}

impl Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.attributes.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        let mut body = String::new();
        for (name, expression) in &self.attributes {
            // `{name:width$}` panics at a width above 65535.
            writeln!(body, "{name}{} = {expression}", " ".repeat(width - name.chars().count()))?;
        }
        for block in &self.blocks {
            write!(body, "{}{block}", if body.is_empty() { "" } else { "\n" })?;
        }
        if body.is_empty() {
            return writeln!(f, "{} {{}}", self.heading);
        }
        writeln!(f, "{} {{", self.heading)?;
        for line in body.lines() {
            writeln!(f, "{}{line}", if line.is_empty() { "" } else { "  " })?;
        }
        writeln!(f, "}}")
    }
}
