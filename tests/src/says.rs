//! Assertions on what a command or a job said.

/// Gives a type the methods `says` and `never_says`, about the text that its method `$text` returns.
#[macro_export]
macro_rules! says {
    ($text:ident) => {
        /// Asserts that its output holds `words`.
        #[track_caller]
        pub fn says(self, words: &str) -> Self {
            assert!(self.$text().contains(words), "expected {words:?} in:\n{}", self.$text());
            self
        }

        /// Asserts that none of its output holds `words`.
        #[track_caller]
        pub fn never_says(self, words: &str) -> Self {
            assert!(!self.$text().contains(words), "did not expect {words:?} in:\n{}", self.$text());
            self
        }
    };
}
