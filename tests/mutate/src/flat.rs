//! Edits to a run of bytes.

use crate::Edit;

/// Values at the edges of the integer types, and numbers that only some parsers take.
const NUMBERS: &str = "0 -1 -0 60 256 65536 2147483647 2147483648 4294967296 9223372036854775807 \
    -9223372036854775808 18446744073709551615 99999999999999999999999999999999999999999 1e308 1e999 0.5 NaN 0x10";

/// What the syntaxes that we read give a meaning to, and characters of several bytes.
const MARKS: &[&str] = &[
    "(", ")", "[", "]", "{", "}", "\"", "'", "\\", "${", "%{", "$", ":", "::", "/", "*", "*/", "-", ",", ".", "=", "@",
    "#", "?", "!", "_", " ", "\n", "\r\n", "\0", "é", "İ", "🚀", "\u{feff}", "\u{2028}",
];

/// The largest varint, and the largest fixed-width length.
const LENGTHS: [&[u8]; 2] = [&[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x01], &[0xff; 4]];

pub(crate) fn apply(bytes: &mut Vec<u8>, [kind, first, second, choice]: Edit) {
    let at = first % (bytes.len() + 1);
    let end = (at + 1 + second % 16).min(bytes.len());
    let mark = MARKS[choice % MARKS.len()].as_bytes();
    let (range, new) = match kind % 12 {
        0 => (at..bytes.len(), Vec::new()),
        1 => (at..end, Vec::new()),
        2 => (at..at, bytes.iter().skip(second % (bytes.len() + 1)).take(1 + choice % 64).copied().collect()),
        3 => (at..(at + 1).min(end), vec![bytes.get(at).unwrap_or(&0) ^ (1 << (choice % 8))]),
        4 => (at..end, LENGTHS[choice % 2].to_vec()),
        5 | 6 => {
            let start = (at..bytes.len()).find(|&index| bytes[index].is_ascii_digit()).unwrap_or(at);
            let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            let numbers: Vec<&str> = NUMBERS.split(' ').collect();
            (start..start + digits, numbers[choice % numbers.len()].into())
        }
        // Long enough to overflow the stack of a parser that recurses on it.
        7 => (at..at, mark.repeat(1 << (second % 16))),
        8 => (at..at, bytes[at..end].repeat(1 << (choice % 13))),
        9 => (at..end, mark.to_vec()),
        _ => (at..at, mark.to_vec()),
    };
    bytes.splice(range, new);
}
