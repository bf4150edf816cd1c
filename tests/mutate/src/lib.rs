//! Proptest strategies that damage valid samples, so that inputs get past a parser's first check.
//!
//! A case is a sample and a short list of edits, and shrinks by dropping edits. `PROPTEST_CASES` sets how many are run.

mod flat;
mod tree;

use proptest::prelude::*;
use serde_json::Value;

/// Planted wherever a sample holds a secret. No error, warning or log may repeat it.
pub const SECRET: &str = "MARKED-SECRET-7f3a";

/// The random numbers of one edit: its kind, two places and a choice.
type Edit = [usize; 4];

fn edited<T: Clone + std::fmt::Debug + 'static>(samples: Vec<T>, apply: fn(&mut T, Edit)) -> BoxedStrategy<T> {
    let edit = any::<[u32; 4]>().prop_map(|numbers| numbers.map(|number| number as usize));
    (prop::sample::select(samples), prop::collection::vec(edit, 1..5))
        .prop_map(move |(mut sample, edits)| {
            edits.into_iter().for_each(|edit| apply(&mut sample, edit));
            sample
        })
        .boxed()
}

/// A sample that was cut, spliced, bit-flipped, or given huge numbers, stray punctuation or long repeats.
pub fn bytes(samples: impl IntoIterator<Item: AsRef<[u8]>>) -> BoxedStrategy<Vec<u8>> {
    edited(samples.into_iter().map(|sample| sample.as_ref().to_vec()).collect(), flat::apply)
}

/// [`bytes`], as text.
pub fn text(samples: impl IntoIterator<Item: AsRef<[u8]>>) -> BoxedStrategy<String> {
    bytes(samples).prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).boxed()
}

/// A sample whose nodes were removed, repeated, nested, retyped, or replaced by others of the same document.
///
/// Copying one string over another is what makes cycles of parents, dependencies and references. A string that holds
/// [`SECRET`] is never moved or copied, so it stays where the sample marked it as one.
pub fn json(samples: impl IntoIterator<Item = Value>) -> BoxedStrategy<Value> {
    edited(samples.into_iter().collect(), tree::apply)
}

/// Mostly [`json`] as text, and sometimes [`text`], which breaks the syntax too.
pub fn json_text(samples: impl IntoIterator<Item = Value>) -> BoxedStrategy<String> {
    let samples: Vec<Value> = samples.into_iter().collect();
    let broken = text(samples.iter().map(Value::to_string));
    prop_oneof![4 => json(samples).prop_map(|value| value.to_string()), 1 => broken].boxed()
}

/// `text` as editors and shells save it, each form with its name. A PowerShell redirect writes the last.
pub fn saved_forms(text: &str) -> [(&'static str, Vec<u8>); 6] {
    let wide = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let (marked, windows) = (format!("\u{feff}{text}"), text.replace('\n', "\r\n"));
    [
        ("UTF-8", text.into()),
        ("UTF-8 with a mark", marked.clone().into()),
        ("CRLF", windows.clone().into()),
        ("UTF-16 with no mark", wide(text, u16::to_le_bytes)),
        ("UTF-16, big-endian", wide(&marked, u16::to_be_bytes)),
        ("UTF-16 with CRLF", wide(&format!("\u{feff}{windows}"), u16::to_le_bytes)),
    ]
}

#[cfg(test)]
mod tests {
    use proptest::{strategy::ValueTree, test_runner::TestRunner};
    use serde_json::json;

    use super::*;

    fn cases<T: std::fmt::Debug>(strategy: BoxedStrategy<T>) -> Vec<T> {
        let mut runner = TestRunner::deterministic();
        (0..1000).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
    }

    #[test]
    fn text_gets_cut_grown_and_given_huge_numbers() {
        let cases = cases(text(["every (5) minutes"]));
        assert!(cases.iter().any(|case| case == "every"));
        assert!(cases.iter().any(|case| case.len() > 10_000));
        assert!(cases.iter().any(|case| case.contains("(18446744073709551615)")));
    }

    #[test]
    fn json_gets_cycles_and_keeps_its_secret_in_place() {
        let cases = cases(json([json!({"name": "a", "parent": "b", "token": SECRET})]));
        assert!(cases.iter().any(|case| case["name"] == "a" && case["parent"] == "a"));
        for mut case in cases.into_iter().filter(Value::is_object) {
            case.as_object_mut().map(|members| members.remove("token"));
            assert!(!case.to_string().contains(SECRET), "{case}");
        }
    }
}
