//! The `coder` provider.
