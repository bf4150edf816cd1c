//! The provisioner daemon.
