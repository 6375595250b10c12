//! The library's shape: imports go one way, and a layer keeps to its folder.

use std::collections::BTreeMap;

use crate::common::{files, in_repository};

/// Each file's code by its path, without comments.
fn sources() -> BTreeMap<String, String> {
    let code = |bytes| {
        String::from_utf8(bytes)
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let files = files(&in_repository("crates/liltloom/src")).into_iter();
    files.map(|(path, bytes)| (path.to_string_lossy().replace('\\', "/"), code(bytes))).collect()
}

/// The first name of each path from the crate's root, those in a `use crate::{…}` too.
fn roots(code: &str) -> Vec<&str> {
    let name =
        |path: &'_ str| path.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(path.len());
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list[..list.find(';').unwrap()].split(',').map(str::trim).collect(),
        None => vec![rest],
    });
    paths.map(|path| &path[..name(path)]).collect()
}

#[test]
fn each_module_uses_only_those_that_lib_rs_lists_before_it() {
    let sources = sources();
    let declared = sources["lib.rs"]
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let modules = Vec::from_iter(declared);
    // The root's exports stand for the modules that they come from.
    let exports = Vec::from_iter(
        sources["lib.rs"].split("pub use ").skip(1).map(|it| it.split_once("::").unwrap()),
    );
    let home = |name: &str| {
        let exporter = exports.iter().find(|(_, names)| {
            names[..names.find(';').unwrap()]
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .any(|it| it == name)
        });
        let is_a_layers = sources.iter().any(|(path, code)| {
            path.starts_with("layers/")
                && path.ends_with("types.rs")
                && code.contains(&format!("\n    {name} {{"))
        });
        modules.iter().position(|it| {
            *it == exporter.map_or(if is_a_layers { "layers" } else { name }, |it| it.0)
        })
    };
    let mut uses = 0;
    for (path, code) in sources.iter().filter(|(path, _)| *path != "lib.rs") {
        let own = home(path.split(['/', '.']).next().unwrap()).unwrap();
        // A macro's paths are those of where it is used.
        for (name, used) in roots(&code.replace("$crate::", ""))
            .into_iter()
            .filter_map(|name| Some((name, home(name)?)))
        {
            assert!(used <= own, "{path} uses {name}, from {}", modules[used]);
            uses += 1;
        }
    }
    assert!(uses > 500, "{uses}");
}

#[test]
fn a_layer_is_named_only_in_its_folder_and_in_the_register() {
    let layers = ["memory", "judgment", "context", "companion"];
    for (path, code) in sources().iter().filter(|(path, _)| *path != "layers.rs") {
        for layer in layers.iter().filter(|layer| !path.starts_with(&format!("layers/{layer}"))) {
            let words = code.split(|c: char| !c.is_alphanumeric() && !":_".contains(c));
            let named = Vec::from_iter(words.filter(|word| {
                word.contains("::")
                    && word.split("::").any(|it| it == *layer)
                    && word.contains("layers")
            }));
            assert_eq!(named, [""; 0], "{path}");
            assert!(
                !code.contains(&format!("super::{layer}")) || !path.starts_with("layers/"),
                "{path} names {layer}"
            );
        }
    }
}
