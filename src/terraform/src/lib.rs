//! The stand-in `terraform`.
