//! The mirror: a template's declarations as the HCL that Coder's form reads.
//!
//! Coder builds its form by evaluating a template's `.tf` files, and drops the value of any parameter that they lack.
//! So every template carries a generated file that repeats what its program declares.

mod conditions;
mod read;
mod render;
mod syntax;

use pulumi_coder_model::{Declarations, Variable};
pub use read::{Mirror, SyntaxError, parse};
pub use render::{Error, render};

/// The mirror's name, in the template's folder.
pub const FILE_NAME: &str = "coder.tf";

/// A mirror that does not say what the template declares. It displays as the differences and the way to mend them.
#[derive(Debug, thiserror::Error)]
pub enum Stale {
    /// The file differs in meaning. Each phrase is one difference.
    #[error("{FILE_NAME} is out of date: {}. Run `pulumi-coder check` to rewrite it", summary(.0))]
    Differs(Vec<String>),
    /// The file cannot be read.
    #[error("{FILE_NAME} is damaged: {0}. Run `pulumi-coder check` to rewrite it")]
    Damaged(#[from] SyntaxError),
    /// No file could say it.
    #[error(transparent)]
    Unwritable(#[from] Error),
}

/// Checks that `text` means what [`render`] would write. Layout, comments and the order of blocks do not matter.
pub fn verify(text: &str, declarations: &Declarations, variables: &[Variable]) -> Result<(), Stale> {
    let wanted = render(declarations, variables)?;
    if text == wanted {
        return Ok(());
    }
    let differences = parse(text)?.differences(&parse(&wanted)?);
    if differences.is_empty() { Ok(()) } else { Err(Stale::Differs(differences)) }
}

fn summary(differences: &[String]) -> String {
    const SHOWN: usize = 8;
    let listed = differences[..differences.len().min(SHOWN)].join("; ");
    if differences.len() > SHOWN { format!("{listed}; and {} more", differences.len() - SHOWN) } else { listed }
}
