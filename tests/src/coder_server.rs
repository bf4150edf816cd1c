//! The stand-in Coder server.
