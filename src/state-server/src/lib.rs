//! A Pulumi state server with GitLab's permissions.
