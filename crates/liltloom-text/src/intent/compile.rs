//! Part of the build script: turns a word list into the source of a static trie.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
struct Node {
    children: BTreeMap<char, usize>,
    /// `None` where no word ends.
    classes: Option<BTreeSet<String>>,
}

/// A `Lexicon` expression. Traditional characters get edges of their own, to the same nodes as
/// their simplified forms, so that nothing is folded at run time.
pub(crate) fn lexicon(word_list: &str, variants: &str) -> String {
    let mut traditional: BTreeMap<char, BTreeSet<char>> = BTreeMap::new();
    for pair in variants.split_whitespace() {
        if let [from, to] = pair.chars().collect::<Vec<_>>()[..] {
            traditional.entry(to).or_default().insert(from);
        }
    }
    let (mut nodes, mut edges, mut edge_count) = (String::new(), String::new(), 0);
    for Node { mut children, classes } in trie(word_list) {
        for (simplified, child) in children.clone() {
            for &variant in traditional.get(&simplified).into_iter().flatten() {
                children.entry(variant).or_insert(child);
            }
        }
        let classes = match classes.map(Vec::from_iter) {
            None => "None".into(),
            Some(names) if names.is_empty() => "Some(0)".into(),
            Some(names) => format!("Some({})", names.join(" | ")),
        };
        let first_edge = edge_count;
        edge_count += children.len();
        nodes += &format!("Node {{ edges: {first_edge}..{edge_count}, classes: {classes} }},\n");
        edges.extend(children.iter().map(|(c, child)| format!("({c:?}, {child}),\n")));
    }
    format!("Lexicon {{ nodes: &[{nodes}], edges: &[{edges}] }}")
}

fn trie(word_list: &str) -> Vec<Node> {
    let mut nodes = vec![Node::default()];
    let mut heading = Vec::new();
    for line in word_list.lines().filter(|line| !line.starts_with('#')) {
        if let Some(names) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            heading = names.split_whitespace().map(String::from).collect();
            continue;
        }
        for word in line.split_whitespace().flat_map(expand) {
            let mut at = 0;
            for c in word.replace('_', " ").chars() {
                let fresh = nodes.len();
                at = *nodes[at].children.entry(c).or_insert(fresh);
                if at == fresh {
                    nodes.push(Node::default());
                }
            }
            nodes[at].classes.get_or_insert_default().extend(heading.iter().cloned());
        }
    }
    nodes
}

/// `a{b,c}` is `ab` and `ac`.
fn expand(pattern: &str) -> Vec<String> {
    let Some((head, rest)) = pattern.split_once('{') else { return vec![pattern.into()] };
    let (choices, tail) = rest.split_once('}').unwrap_or_else(|| panic!("{pattern} lacks a }}"));
    choices.split(',').flat_map(|choice| expand(&format!("{head}{choice}{tail}"))).collect()
}
