//! The `compute` provider: commands, files, containers and volumes.
