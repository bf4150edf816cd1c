//! Pulumi programs as Coder workspace templates.
