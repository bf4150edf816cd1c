//! A Pulumi schema as an SDK.
