//! What a mirror means, whatever its layout, comments, line endings or order.

use std::collections::{BTreeMap, BTreeSet};

use hcl::{Block, Body, Expression, ObjectKey};

/// A mirror that is not HCL. Coder passes over such a file without a word.
#[derive(Debug, thiserror::Error)]
pub enum SyntaxError {
    /// The parser stopped at this line.
    #[error("it is not valid HCL (line {0})")]
    Invalid(usize),
    /// Every other byte is zero, as after a PowerShell redirect.
    #[error("it is saved as UTF-16, and Coder reads only UTF-8")]
    Utf16,
}

/// A mirror that has been read.
#[derive(Debug)]
pub struct Mirror {
    /// By heading. There is more than one only in a file that was edited badly.
    blocks: BTreeMap<Vec<String>, Vec<Meaning>>,
}

/// A block's content. Nested blocks keep their order, which is that of a form's options.
#[derive(Debug, PartialEq)]
struct Meaning {
    attributes: BTreeMap<String, Expression>,
    blocks: BTreeMap<String, Vec<Meaning>>,
}

/// Reads a mirror.
pub fn parse(text: &str) -> Result<Mirror, SyntaxError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let body = hcl::edit::parser::parse_body(&text).map_err(|error| {
        let is_wide = text.bytes().filter(|&byte| byte == 0).count() > text.len() / 4;
        if is_wide { SyntaxError::Utf16 } else { SyntaxError::Invalid(error.location().line()) }
    })?;
    let mut blocks = BTreeMap::<_, Vec<_>>::new();
    for block in Body::from(body).blocks() {
        blocks.entry(heading(block)).or_default().push(Meaning::of(&block.body));
    }
    Ok(Mirror { blocks })
}

fn heading(block: &Block) -> Vec<String> {
    let labels = block.labels.iter().map(|label| label.as_str());
    [block.identifier.as_str()].into_iter().chain(labels).map(str::to_owned).collect()
}

impl Mirror {
    /// The names of the parameters, whether or not they are conditional.
    pub fn parameter_names(&self) -> impl Iterator<Item = &str> {
        self.data("coder_parameter").filter_map(Meaning::name)
    }

    /// The names of the provisioner tags.
    pub fn tag_names(&self) -> impl Iterator<Item = String> {
        self.tags().map(|(name, _)| name)
    }

    /// Each provisioner tag's name, and its expression as HCL.
    pub fn tags(&self) -> impl Iterator<Item = (String, String)> {
        let objects = self.data("coder_workspace_tags").filter_map(|block| match block.attributes.get("tags") {
            Some(Expression::Object(tags)) => Some(tags),
            _ => None,
        });
        objects.flatten().filter_map(|(name, value)| Some((name.clone().into(), hcl::format::to_string(value).ok()?)))
    }

    fn data(&self, kind: &str) -> impl Iterator<Item = &Meaning> {
        let of_kind = self.blocks.iter().filter(move |(heading, _)| heading.get(1).is_some_and(|label| label == kind));
        of_kind.flat_map(|(_, blocks)| blocks)
    }

    /// How this differs from `wanted`, as phrases. They name attributes and never their values.
    pub(crate) fn differences(&self, wanted: &Mirror) -> Vec<String> {
        let headings: BTreeSet<_> = self.blocks.keys().chain(wanted.blocks.keys()).collect();
        let difference = |heading: &Vec<String>| {
            let [has, wants] = [self, wanted].map(|mirror| mirror.blocks.get(heading).map_or(&[][..], Vec::as_slice));
            let subject = subject(heading, wants.first().or(has.first())?);
            match (has, wants) {
                _ if has == wants => None,
                ([], _) => Some(format!("it lacks {subject}")),
                (_, []) => Some(format!("it has {subject}, which the template does not declare")),
                ([has], [wants]) => Some(format!("{subject} differs in {}", has.differing_from(wants).join(", "))),
                _ => Some(format!("it repeats {subject}")),
            }
        };
        headings.into_iter().filter_map(difference).collect()
    }
}

fn subject(heading: &[String], block: &Meaning) -> String {
    match heading.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["data", "coder_parameter", label] => format!("parameter {:?}", block.name().unwrap_or(label)),
        ["data", "coder_workspace_preset", label] => format!("preset {:?}", block.name().unwrap_or(label)),
        ["data", "coder_workspace_tags", _] => "the block of workspace tags".to_owned(),
        ["variable", name] => format!("variable {name:?}"),
        ["terraform"] => "the guard against Terraform".to_owned(),
        _ => format!("the block `{}`", heading.join(" ")),
    }
}

impl Meaning {
    fn of(body: &Body) -> Self {
        let attributes = body.attributes().filter(|attribute| !says_nothing(attribute.key(), attribute.expr()));
        let attributes = attributes.map(|attribute| (attribute.key().to_owned(), plain(attribute.expr()))).collect();
        let mut blocks = BTreeMap::<_, Vec<_>>::new();
        for block in body.blocks() {
            blocks.entry(heading(block).join(" ")).or_default().push(Self::of(&block.body));
        }
        Self { attributes, blocks }
    }

    fn name(&self) -> Option<&str> {
        match self.attributes.get("name") {
            Some(Expression::String(name)) => Some(name),
            _ => None,
        }
    }

    fn differing_from<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        fn keys<'a, T: PartialEq>(a: &'a BTreeMap<String, T>, b: &'a BTreeMap<String, T>) -> BTreeSet<&'a str> {
            a.keys().chain(b.keys()).filter(|key| a.get(*key) != b.get(*key)).map(String::as_str).collect()
        }
        keys(&self.attributes, &other.attributes).into_iter().chain(keys(&self.blocks, &other.blocks)).collect()
    }
}

/// Whether writing the attribute is the same as leaving it out.
fn says_nothing(name: &str, expression: &Expression) -> bool {
    match expression {
        Expression::Null => true,
        Expression::Bool(false) => ["mutable", "ephemeral", "sensitive"].contains(&name),
        Expression::String(text) if text.is_empty() => ["display_name", "description", "icon"].contains(&name),
        _ => false,
    }
}

/// An object's keys mean the same with or without quotes.
fn plain(expression: &Expression) -> Expression {
    let Expression::Object(fields) = expression else { return expression.clone() };
    let key = |key: &ObjectKey| match key {
        ObjectKey::Identifier(name) => ObjectKey::Expression(name.as_str().into()),
        other => other.clone(),
    };
    Expression::Object(fields.iter().map(|(name, value)| (key(name), plain(value))).collect())
}
