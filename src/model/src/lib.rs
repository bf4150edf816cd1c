//! Coder's resources and their rules.
