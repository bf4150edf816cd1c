//! The state server's binary, with the real Pulumi CLIs, PostgreSQL and Chromium, and a stand-in GitLab.
#![allow(clippy::unwrap_used)]

mod browser;
mod ci;
mod cli;
mod client;
mod gitlab;
mod locks;
mod pages;
mod permissions;
mod postgres;
mod secrets;
mod site;
mod storage;

/// Makes a test for each database out of a function that takes a [`site::Site`].
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn sqlite() {
                super::$test(crate::site::Site::sqlite());
            }

            #[test]
            fn postgres() {
                crate::site::Site::postgres().map(super::$test);
            }
        }
    )*};
}
pub(crate) use on_both_databases;
