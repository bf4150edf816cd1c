//! A Pulumi stack as Coder's provisioner messages.
