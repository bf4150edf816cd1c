//! The product against expected results from Coder's own test suites, which are read where they lie.

#![allow(clippy::unwrap_used)]

mod converter;
mod validation;
