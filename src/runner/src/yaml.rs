//! YAML that people wrote, read within limits. The library alone lets a small file take gigabytes or minutes.

use std::{cell::Cell, fmt};

use serde::de::{
    self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, IgnoredAny, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};
use serde_json::{Map, Value};

/// The scanner's work for each token grows with the brackets that are open, and it reads all before it judges depth.
const MAX_BRACKETS: usize = 256;
const MAX_EXPANDED: usize = 16 << 20;
/// About the memory of one value, besides its text.
const VALUE_COST: usize = 64;

/// Why a text was not read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It is not YAML, or not of the wanted shape. The message may quote a value.
    #[error(transparent)]
    Invalid(serde_yaml_ng::Error),
    /// Too many brackets are open at once.
    #[error("it nests brackets more than {MAX_BRACKETS} deep")]
    TooDeep,
    /// Its aliases repeat too much.
    #[error("it is larger than the limit of {} MiB once its aliases are written out", MAX_EXPANDED >> 20)]
    TooLarge,
}

/// Reads YAML or JSON.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let mut open = 0_usize;
    for byte in text.bytes() {
        match byte {
            b'[' | b'{' if open == MAX_BRACKETS => return Err(Error::TooDeep),
            b'[' | b'{' => open += 1,
            b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
    }
    if text.contains('*') {
        let size = Cell::new(0);
        // Any other fault is reported below.
        let _ = Measure(&size).deserialize(serde_yaml_ng::Deserializer::from_str(text));
        if size.get() > MAX_EXPANDED {
            return Err(Error::TooLarge);
        }
    }
    // The library lacks one part of JSON: the pairs of escapes in which Python and PowerShell write an emoji.
    serde_yaml_ng::from_str(text).or_else(|error| serde_json::from_str(text).map_err(|_| Error::Invalid(error)))
}

/// The numbers and booleans in the mappings of `parsed`, each as `text` spells it: `3.10`, where the number is 3.1.
pub fn spellings(text: &str, parsed: &Value) -> Value {
    Spellings(parsed).deserialize(serde_yaml_ng::Deserializer::from_str(text)).unwrap_or_default()
}

/// Adds up the memory that a document would take, and stops past the limit.
#[derive(Clone, Copy)]
struct Measure<'a>(&'a Cell<usize>);

impl Measure<'_> {
    fn add<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        self.0.set(self.0.get() + bytes);
        if self.0.get() > MAX_EXPANDED { Err(E::custom("too large")) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for Measure<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        self.add::<D::Error>(VALUE_COST)?;
        from.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($visit:ident($($kind:ty)?)),+) => {$(
        fn $visit<E>(self $(, _: $kind)?) -> Result<(), E> {
            Ok(())
        }
    )+};
}

impl<'de> Visitor<'de> for Measure<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    pass_over!(visit_bool(bool), visit_i64(i64), visit_i128(i128), visit_u64(u64), visit_u128(u128), visit_f64(f64));
    pass_over!(visit_unit(), visit_none());

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.add(text.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while entries.next_entry_seed(self, self)?.is_some() {}
        Ok(())
    }

    /// A tag, and the value that has it.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        tagged.variant_seed(self)?.1.newtype_variant_seed(self)
    }
}

/// Reads a document again, knowing its shape: only a scalar that is asked for as text keeps its spelling.
struct Spellings<'a>(&'a Value);

impl<'de> DeserializeSeed<'de> for Spellings<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        match self.0 {
            Value::Object(_) => from.deserialize_map(self),
            Value::Number(_) | Value::Bool(_) => String::deserialize(from).map(Value::from),
            _ => IgnoredAny::deserialize(from).map(|_| Value::Null),
        }
    }
}

impl<'de> Visitor<'de> for Spellings<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut spellings = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            let spelling = entries.next_value_seed(Spellings(&self.0[&key]))?;
            spellings.insert(key, spelling);
        }
        Ok(spellings.into())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn aliases_work_until_they_multiply() {
        assert_eq!(parse::<Value>("a: &x [1, b]\nc: *x").unwrap(), json!({"a": [1, "b"], "c": [1, "b"]}));
        let repeated = |value: &str| format!("a: &a {value}\nb: [{}]", "*a,".repeat(5000));
        let nested: String = (1..30).map(|n| format!("k{n}: &k{n} [*k{0}, *k{0}]\n", n - 1)).collect();
        for text in [
            repeated(&"x".repeat(100_000)),
            repeated(&format!("!tag [{}]", "~,".repeat(5000))),
            format!("k0: &k0 {}\n{nested}", "x".repeat(100_000)),
        ] {
            assert!(matches!(parse::<serde_yaml_ng::Value>(&text), Err(Error::TooLarge)));
        }
    }

    #[test]
    fn a_run_of_brackets_is_refused_unread() {
        assert!(matches!(parse::<Value>(&"[".repeat(1 << 20)), Err(Error::TooDeep)));
    }

    #[test]
    fn scalars_keep_their_spelling_beside_lists() {
        let text = "a: {b: 3.10, c: [1]}\nd: True";
        assert_eq!(spellings(text, &parse(text).unwrap()), json!({"a": {"b": "3.10", "c": null}, "d": "True"}));
    }
}
