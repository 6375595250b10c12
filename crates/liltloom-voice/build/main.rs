//! Compiles `data/` into static tables, so that a hook process builds nothing when it starts.

mod lexicon;
#[path = "../src/count/packed.rs"]
mod packed;

use std::path::Path;
use std::{env, fs};

const LANGUAGES: [&str; 2] = ["zh", "en"];

fn main() {
    println!("cargo::rerun-if-changed=data");
    let out = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    let write = |name: &str, code: String| {
        fs::write(Path::new(&out).join(name), code).expect("OUT_DIR is writable");
    };
    write("lexicon.rs", lexicon::tables());
    write("traditional.rs", traditional());
    for language in LANGUAGES {
        write(&format!("{language}-groups.rs"), groups(language));
        for manner in ["chat", "prose"] {
            let name = format!("{language}-{manner}");
            write(&format!("{name}.rs"), background(&name));
        }
    }
}

/// The lines of a data file, without its comments.
fn lines(name: &str) -> Vec<String> {
    let text = fs::read_to_string(Path::new("data").join(name))
        .unwrap_or_else(|error| panic!("data/{name}: {error}"));
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(Into::into).collect()
}

fn words(name: &str) -> Vec<String> {
    lines(name).iter().flat_map(|line| line.split_whitespace()).map(Into::into).collect()
}

/// Each simplified character with its traditional forms, the usual one first.
fn variants() -> Vec<(char, Vec<char>)> {
    let forms = words("traditional.txt").into_iter().map(|forms| forms.chars().collect::<Vec<_>>());
    forms.map(|forms| (forms[0], forms[1..].to_vec())).collect()
}

fn traditional() -> String {
    let mut pairs: Vec<_> = variants().into_iter().map(|(from, to)| (from, to[0])).collect();
    pairs.sort_unstable();
    format!("&{pairs:?}")
}

fn groups(language: &str) -> String {
    let listed = words(&format!("{language}-words.txt"));
    let writing = if language == "zh" { "Zh" } else { "En" };
    let member = |member: &str| {
        let word = member.trim_matches(['^', '$']);
        let index = listed.iter().position(|listed| listed == word);
        let index = index.unwrap_or_else(|| panic!("append {word} to {language}-words.txt"));
        let place = match member.matches('^').count() {
            0 if member.ends_with('$') => "EndsClause",
            0 => "Anywhere",
            1 => "OpensClause",
            2 => "OpensSentence",
            _ => "OpensMessage",
        };
        format!("Counter::word(Writing::{writing}, {index}, Place::{place}),")
    };
    let group = |line: &String| {
        let [key, category, kind, lead, members] = line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("a group has five fields: {line}");
        };
        let (favours, avoids) = lead.split_once(" / ").unwrap_or((lead, lead));
        let leads = [favours, avoids].map(|lead| lead.trim_start_matches('-'));
        let kind = kind[..1].to_uppercase() + &kind[1..];
        let members: String = members.split_whitespace().map(member).collect();
        format!(
            "Entry {{ key: \"{language}:words:{key}\", category: Category::{category}, measure: \
             Measure::Words(Group {{ kind: Kind::{kind}, leads: {leads:?}, members: &[{members}] }}) }},\n"
        )
    };
    format!("&[{}]", lines(&format!("{language}-groups.txt")).iter().map(group).collect::<String>())
}

fn background(name: &str) -> String {
    let row = |line: &String| {
        let [id, rate, spread, clumping, _name] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a background row has five fields: {line}");
        };
        format!(
            "(Counter({id}), Usual {{ rate: {rate}, spread: {spread}, clumping: {clumping} }}),\n"
        )
    };
    format!("&[{}]", lines(&format!("backgrounds/{name}.tsv")).iter().map(row).collect::<String>())
}
