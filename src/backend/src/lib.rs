//! Pulumi's state API over a storage trait.
