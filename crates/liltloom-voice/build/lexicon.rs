//! The word lists as tries over symbols. A symbol is a Han character or a whole Latin word.

use std::collections::BTreeMap;

use crate::packed::{Packed, SLOTS};
use crate::{LANGUAGES, lines, variants, words};

const LOOKALIKE: u16 = u16::MAX;
const SIMPLIFIED: u16 = 1 << 14;
const TRADITIONAL: u16 = 1 << 15;

#[derive(Default)]
struct Node {
    entry: u16,
    children: BTreeMap<u16, u16>,
}

/// Numbered from 1; 0 stands for everything unlisted.
#[derive(Default)]
struct Symbols(BTreeMap<String, u16>);

impl Symbols {
    fn spell(&mut self, word: &str) -> Vec<u16> {
        let parts: Vec<String> = if word.is_ascii() {
            word.split('_').map(Into::into).collect()
        } else {
            word.chars().map(Into::into).collect()
        };
        let number = |part| {
            let next = self.0.len() as u16 + 1;
            *self.0.entry(part).or_insert(next)
        };
        parts.into_iter().map(number).collect()
    }

    fn han_table(&self) -> String {
        let mut table = vec![0; 0xA000 - 0x4E00];
        let at = |c: char| c as usize - 0x4E00;
        for (part, &symbol) in self.0.iter().filter(|(part, _)| !part.is_ascii()) {
            part.chars().for_each(|c| table[at(c)] = symbol);
        }
        for (simplified, forms) in variants() {
            let symbol = table[at(simplified)];
            // A character that traditional text also uses lists itself, and shows neither script.
            let shared = forms.contains(&simplified);
            for form in forms.into_iter().filter(|&form| form != simplified) {
                table[at(form)] = symbol | if shared { 0 } else { TRADITIONAL };
            }
            table[at(simplified)] |= if shared { 0 } else { SIMPLIFIED };
        }
        format!(
            "const SIMPLIFIED: u16 = {SIMPLIFIED};\nconst TRADITIONAL: u16 = {TRADITIONAL};\n\
             static HAN: [u16; {}] = {table:?};\n",
            table.len()
        )
    }

    fn role_table(&self) -> String {
        let (role_lines, mut roles) = (lines("roles.txt"), vec!["Other"; self.0.len() + 1]);
        for (part, &symbol) in &self.0 {
            roles[usize::from(symbol)] = label(&role_lines, part).unwrap_or("Other");
        }
        format!("static ROLES: &[Role] = &[Role::{}];\n", roles.join(", Role::"))
    }

    fn latin_table(&self) -> String {
        let (mut slots, mut keys) = (vec![0; SLOTS], vec![0; self.0.len() + 1]);
        for (part, &symbol) in self.0.iter().filter(|(part, _)| part.is_ascii()) {
            let packed = Packed::of(part);
            assert!(!packed.stretched && packed.key != u128::MAX, "{part} can't be looked up");
            let free = (packed.slot()..).map(|slot| slot % SLOTS).find(|&slot| slots[slot] == 0);
            slots[free.expect("the range is endless")] = symbol;
            keys[usize::from(symbol)] = packed.key;
        }
        format!(
            "static LATIN_SLOTS: [u16; SLOTS] = {slots:?};\nstatic LATIN_KEYS: &[u128] = &{keys:?};\n"
        )
    }
}

fn trie(language: &str, symbols: &mut Symbols) -> Vec<Node> {
    let listed = words(&format!("{language}-words.txt")).into_iter().zip(1..);
    let lookalikes = words(&format!("{language}-lookalikes.txt"));
    let mut nodes = vec![Node::default()];
    for (word, entry) in listed.chain(lookalikes.into_iter().map(|word| (word, LOOKALIKE))) {
        let mut at = 0;
        for symbol in symbols.spell(&word) {
            let next = nodes.len() as u16;
            at = usize::from(*nodes[at].children.entry(symbol).or_insert(next));
            if at == nodes.len() {
                nodes.push(Node::default());
            }
        }
        assert_eq!(nodes[at].entry, 0, "{word} is listed twice");
        nodes[at].entry = entry;
    }
    nodes
}

/// What the line that holds `word` begins with.
fn label<'a>(lines: &'a [String], word: &str) -> Option<&'a str> {
    let mut rows = lines.iter().filter_map(|line| line.split_once(" | "));
    Some(rows.find(|(_, members)| members.split(' ').any(|member| member == word))?.0)
}

fn lexicon(language: &str, trie: &[Node], symbols: usize) -> String {
    let roots: Vec<u16> =
        (0..=symbols as u16).map(|symbol| *trie[0].children.get(&symbol).unwrap_or(&0)).collect();
    let (mut nodes, mut edges) = (String::new(), Vec::new());
    for Node { entry, children } in trie {
        let (start, end) = (edges.len(), edges.len() + children.len());
        let filter = children.keys().fold(0u128, |filter, symbol| filter | 1 << (symbol % 128));
        nodes +=
            &format!("Node {{ entry: {entry}, start: {start}, end: {end}, filter: {filter} }},");
        edges.extend(children);
    }
    let listed = words(&format!("{language}-words.txt"));
    let class_lines = lines("classes.txt");
    let class = |word: &String| format!("Class::{},", label(&class_lines, word).unwrap_or("Plain"));
    let classes: String = listed.iter().map(class).collect();
    let spelled: Vec<String> = listed.iter().map(|word| word.replace('_', " ")).collect();
    format!(
        "static {}: Lexicon = Lexicon {{ words: &{spelled:?}, classes: &[{classes}], \
         roots: &{roots:?}, nodes: &[{nodes}], edges: &{edges:?} }};\n",
        language.to_uppercase()
    )
}

pub(crate) fn tables() -> String {
    let mut symbols = Symbols::default();
    let tries = LANGUAGES.map(|language| trie(language, &mut symbols));
    let mut code = format!("const LOOKALIKE: u16 = {LOOKALIKE};\n");
    for (language, trie) in LANGUAGES.iter().zip(&tries) {
        code += &lexicon(language, trie, symbols.0.len());
    }
    code + &symbols.han_table() + &symbols.latin_table() + &symbols.role_table()
}
