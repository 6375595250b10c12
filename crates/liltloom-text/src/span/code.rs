//! One line of source code, configuration, markup or SQL.

use super::Reason;
use super::lexicon::Lexicon;
use super::technical::Look;
use super::wording::Wording;

const SURE: Option<Look> = Some(Look::Sure(Reason::Code));
const LIKELY: Option<Look> = Some(Look::Likely(Reason::Code));

static KEYWORDS: Lexicon = Lexicon::new(
    "def|class|fn|func|fun|function|pub|let|const|var|val|import|from|export|package|use|using|namespace|\
     public|private|protected|static|void|int|char|float|double|bool|struct|enum|impl|trait|interface|\
     type|typedef|template|async|await|return|yield|raise|throw|if|elif|elsif|else|for|foreach|while|switch|\
     match|case|try|catch|except|finally|with|assert|lambda|local|module|require|puts|print|defer|mod|\
     end|fi|done|esac|then|do|break|pass|begin|extern|unsigned|auto|sub|dim|declare",
);
static DECLARATIONS: Lexicon =
    Lexicon::new("class|package|module|def|struct|interface|namespace|enum|import|require");
static DIRECTIVES: Lexicon = Lexicon::new(
    "#include|#define|#ifdef|#ifndef|#endif|#pragma|#import|#!/|#[|#![|<?php|<?xml|<!doctype|<!--|>>> |\
     \\begin{|\\end{|\\documentclass|\\usepackage|@media|@import|@keyframes|$$",
);
static SQL_VERBS: Lexicon = Lexicon::new(
    "select|insert into|update|delete from|create table|create index|create unique|create view|create database|\
     create or replace|create user|alter table|alter user|drop table|with|grant|explain|truncate",
);
static SQL_CLAUSES: Lexicon = Lexicon::new(
    "from|where|join|left join|inner join|right join|group by|order by|having|limit|values|set|on|and|or|\
     union|as|add|primary key",
);
static BUILD_STEPS: Lexicon =
    Lexicon::new("from|run|copy|cmd|workdir|expose|env|entrypoint|arg|add|user|volume");

pub(super) fn look(statement: &str, wording: &Wording) -> Option<Look> {
    let markup = statement.starts_with('<')
        && statement.ends_with('>')
        && statement[1..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
        && !statement.contains("://")
        || statement.starts_with('<') && statement.contains("=\"\"");
    let data =
        ["{\"", "{ \"", "{'", "[{", "[\"", "[['"].iter().any(|start| statement.starts_with(start))
            && statement.ends_with(['}', ']', ',', '"', '{', '['])
            || statement.starts_with("{\"\":") && wording.han == 0
            || (statement.starts_with("\"\":") && wording.han == 0 && wording.words <= 1);
    let shell_block = statement.ends_with("; do") || statement.ends_with("; then");
    let query = statement.ends_with(';') && statement.starts_with("SELECT ");
    if markup
        || data
        || shell_block
        || query
        || (DIRECTIVES.starts(statement) && !(statement.starts_with("$$") && wording.is_sentence()))
    {
        return SURE;
    }
    if ["//", "/*", "*/", "# ", "-- ", "\"\"\"", "'''"]
        .iter()
        .any(|mark| statement.starts_with(mark))
    {
        return LIKELY;
    }
    if wording.is_chinese() {
        let assigned = assignment(statement).is_some() && !statement.contains(['，', '。']);
        return (assigned || setting(statement).is_some_and(|value| value.len() <= 18))
            .then_some(Look::Likely(Reason::Code));
    }
    sql(statement, wording)
        .or_else(|| if wording.is_sentence() { None } else { source(statement, wording) })
}

fn sql(statement: &str, wording: &Wording) -> Option<Look> {
    let first = statement.split([' ', '(']).next()?;
    let shouted = first.len() >= 2 && first.bytes().all(|b| b.is_ascii_uppercase());
    let syntax = statement.contains(['*', '=', '_', '(', ';']);
    if wording.grammar >= 2 {
        None
    } else if let Some(rest) = SQL_VERBS.strip(statement) {
        let clause = SQL_CLAUSES.occurs_in(rest) || statement.ends_with([';', '(']);
        let lower_names = rest.contains(|c: char| c.is_ascii_lowercase());
        if clause
            && wording.grammar == 0
            && (syntax || shouted && lower_names)
            && !rest.starts_with(':')
        {
            SURE
        } else {
            LIKELY.filter(|_| shouted)
        }
    } else if shouted {
        LIKELY.filter(|_| SQL_CLAUSES.starts(statement) || BUILD_STEPS.starts(statement))
    } else {
        None
    }
}

fn source(statement: &str, wording: &Wording) -> Option<Look> {
    let has_word = statement.contains(|c: char| c.is_ascii_alphanumeric());
    if !has_word {
        let brackets = statement.chars().all(|c| "{}[](),; \"'".contains(c));
        return LIKELY.filter(|_| brackets);
    }
    let first_lower = statement.starts_with(|c: char| c.is_ascii_lowercase());
    let keyword = KEYWORDS.strip(statement).filter(|_| first_lower);
    let call = statement
        .as_bytes()
        .windows(2)
        .any(|w| w[1] == b'(' && (w[0].is_ascii_alphanumeric() || b"_>".contains(&w[0])))
        || statement.contains("!(");
    let operator =
        [" = ", " := ", " += ", " -= ", " == ", " != ", " => ", " <- ", "::", " && ", " || "]
            .iter()
            .any(|op| statement.contains(op));
    let syntax = call || operator;
    // ";" also winks, and a chat line may end in one.
    let terminated = statement.ends_with('{')
        || (statement.ends_with(';') && (wording.symbols > 0 || keyword.is_some()));
    let chatty = wording.grammar > 0 && wording.words >= 3
        || statement.ends_with(['?', '!'])
        || (statement.ends_with('.') && wording.words >= 2);
    let whole_call = call
        && statement.ends_with([')', '('])
        && statement.split('(').next().is_some_and(|name| {
            is_name(name.trim_end_matches('!'))
                && (!name.starts_with(char::is_uppercase) || name.contains(['.', '_', ':']))
        });
    let value = assignment(statement);
    let import = keyword.is_some()
        && match statement.split(' ').collect::<Vec<_>>()[..] {
            ["import", _, "as", _]
            | ["from", _, "import", ..]
            | ["import", .., "from", "\"\"" | "''"] => true,
            ["import", _] => wording.grammar == 0,
            ["package", name] => name.contains(['.', '"']),
            _ => false,
        };
    let block_head =
        keyword.is_some() && statement.ends_with(':') && (syntax || wording.symbols > 0);
    let rule_set = statement.ends_with('}')
        && statement.contains('{')
        && statement.contains([':', ';', '=', '(']);
    if chatty {
        None
    } else if terminated
        || whole_call
        || (call && operator && wording.words <= 3)
        || import
        || block_head
        || rule_set
        || (keyword.is_some() && syntax && wording.words <= 5)
        || value.is_some_and(|value| {
            wording.words <= 2 && wording.symbols >= 2
                || call
                || value.starts_with(['"', '\'', '[', '{'])
                || wording.tokens == 1 && value.len() > 1
        })
    {
        SURE
    } else {
        let section = statement.starts_with('[') && statement.ends_with(']') && wording.tokens == 1;
        let decorator = statement.starts_with('@') && wording.tokens == 1;
        let short_keyword = keyword.is_some()
            && wording.tokens <= 4
            && wording.grammar == 0
            && (wording.tokens == 1
                || wording.words < wording.tokens
                || statement.ends_with(':')
                || DECLARATIONS.starts(statement));
        let setting = setting(statement.trim_start_matches("- "))
            .is_some_and(|value| !value.contains(' ') || value.starts_with(['[', '{']));
        let dense = wording.symbols > 0 && wording.symbols * 2 >= wording.words;
        LIKELY.filter(|_| {
            section
                || decorator
                || short_keyword
                || setting
                || dense
                || syntax
                || value.is_some()
                || statement.ends_with(';')
        })
    }
}

fn is_name(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || "_.$:[]->\"'".contains(c))
}

/// The right side of `name = value`.
fn assignment(statement: &str) -> Option<&str> {
    let (name, value) = statement.split_once('=').or_else(|| statement.split_once(" <- "))?;
    let emoticon = value.starts_with([')', '(', '.', '_', '=', ' ']) && !name.ends_with(' ')
        || matches!(value, "" | "D" | "P" | "p" | "/");
    (is_name(name.trim_end_matches([' ', '+', '-', ':'])) && !emoticon)
        .then_some(value.trim_start())
}

/// The value of a YAML-like `key: value`, which may be empty.
fn setting(statement: &str) -> Option<&str> {
    let (key, value) = statement.split_once(':')?;
    let lower = key.starts_with(|c: char| c.is_ascii_lowercase()) || key.contains('_');
    (lower && is_name(key) && (value.is_empty() || value.starts_with(' '))).then_some(value.trim())
}
