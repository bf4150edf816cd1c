//! Rust templates.

use std::path::Path;

use super::{Preparation, Program};
use crate::{Error, Result};

pub(super) async fn prepare(_: Preparation<'_>) -> Result<Program> {
    Err(Error::Template("this release cannot run Rust templates".into()))
}

pub(super) fn unpack_sdks(_: &Path) -> Result<()> {
    Err(Error::Template("this release cannot run Rust templates".into()))
}
