//! Literals that mix plain values and outputs.

/// A list input: `list!["sh", "-c", agent.init_script()]`.
#[macro_export]
macro_rules! list {
    ($($item:expr),* $(,)?) => { $crate::List::default()$(.and(&$item))* };
}

/// A map input: `map! { "TOKEN" => agent.token(), "SHELL" => "bash" }`.
#[macro_export]
macro_rules! map {
    ($($key:expr => $value:expr),* $(,)?) => { $crate::Map::default()$(.and($key, &$value))* };
}

/// Like [`std::format!`], but its positional arguments may be outputs. Gives an `Output<String>`.
///
/// ```
/// # use pulumi_sdk::Output;
/// let port = Output::known(8080);
/// let url: Output<String> = pulumi_sdk::format!("http://{}:{}", "localhost", port);
/// ```
#[macro_export]
macro_rules! format {
    ($template:literal $(, $argument:expr)* $(,)?) => { $crate::format!(@bind $template [] $($argument,)*) };
    // Each step's `node` and `read` are new names, because macros are hygienic.
    (@bind $template:literal [$($bound:tt)*] $first:expr, $($rest:expr,)*) => {{
        #[allow(unused_imports)]
        use $crate::generated::PlainArgument as _;
        let (node, read) = $first.format_argument();
        $crate::format!(@bind $template [$($bound)* (node read)] $($rest,)*)
    }};
    (@bind $template:literal [$(($node:ident $read:ident))*]) => {
        $crate::Output::<::std::string::String>::join(::std::vec![$($node),*], move |payloads| {
            #[allow(unused)]
            let mut next = 0;
            let _ = payloads;
            ::std::result::Result::Ok(::std::format!($template $(, $read(&payloads[{ next += 1; next - 1 }])?)*))
        })
    };
}
