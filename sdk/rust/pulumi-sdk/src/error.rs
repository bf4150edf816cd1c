//! The one error type of a program.

use std::{any::Any, error::Error as StdError, fmt, sync::Arc};

/// What programs and their callbacks return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a program failed. `?` makes one from any other error, and `.into()` from text.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Arc<str>);

impl Error {
    /// An error with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string().into())
    }

    /// Says what was being done: `subject: cause`.
    #[must_use]
    pub fn context(self, subject: impl fmt::Display) -> Self {
        Self::new(format_args!("{subject}: {self}"))
    }

    pub(crate) fn from_panic(payload: Box<dyn Any + Send>) -> Self {
        if let Some(error) = payload.downcast_ref::<Self>() {
            return error.clone();
        }
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Self::new(format_args!("the program panicked: {}", text.unwrap_or("no message")))
    }
}

impl<E: Into<Box<dyn StdError + Send + Sync>>> From<E> for Error {
    fn from(error: E) -> Self {
        let error = error.into();
        let causes = std::iter::successors(Some(&*error as &dyn StdError), |&error| error.source());
        Self::new(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
