//! Declarations as the HCL that Coder's form reads, and back.
