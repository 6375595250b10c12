//! Part of the build script: o200k's vocabulary and character classes as static tables.

use std::fmt::Write;

use regex_syntax::hir::{Class, HirKind};

use crate::layout;

/// Ranks from here on are special tokens, which ordinary text never yields.
const ORDINARY_TOKENS: u32 = 199_998;

pub(crate) fn rank_table() -> Vec<u8> {
    let o200k = tiktoken_rs::o200k_base().expect("tiktoken-rs embeds o200k");
    let mut buckets = vec![Vec::new(); layout::BUCKETS];
    for rank in 0..ORDINARY_TOKENS {
        let token = o200k.decode_bytes(&[rank]).expect("ranks have no gaps");
        let length = u8::try_from(token.len()).expect("a token is under 256 bytes");
        let bucket = &mut buckets[layout::bucket_of(&token)];
        bucket.extend((rank << 8 | u32::from(length)).to_le_bytes());
        bucket.extend(token);
    }
    let mut table = Vec::new();
    let mut offset = (layout::BUCKETS as u32 + 1) * 4;
    for bucket in &buckets {
        table.extend(offset.to_le_bytes());
        offset += bucket.len() as u32;
    }
    table.extend(offset.to_le_bytes());
    table.extend(buckets.concat());
    table
}

/// Taken from the regex crate's own tables, so both sides know the same version of Unicode.
pub(crate) fn class_table() -> String {
    let mut ranges = Vec::new();
    for (name, pattern) in [
        ("Upper", r"[\p{Lu}\p{Lt}]"),
        ("Lower", r"\p{Ll}"),
        ("Caseless", r"[\p{Lm}\p{Lo}]"),
        ("Mark", r"\p{M}"),
        ("Number", r"\p{N}"),
        ("Space", r"\s"),
    ] {
        let parsed = regex_syntax::parse(pattern).expect("the pattern is valid");
        let HirKind::Class(Class::Unicode(class)) = parsed.kind() else {
            panic!("{pattern} is not a class");
        };
        ranges.extend(class.iter().map(|range| (range.start(), range.end(), name)));
    }
    ranges.sort_unstable();
    let mut source = String::from("&[\n");
    for (first, last, name) in ranges {
        let (first, last) = (first.escape_unicode(), last.escape_unicode());
        writeln!(source, "('{first}', '{last}', Class::{name}),").expect("a String never fails");
    }
    source + "]"
}
