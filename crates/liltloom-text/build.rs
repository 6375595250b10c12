//! Writes the tokenizer and the word lists as tables that are used in place, because building
//! them at run time would take far longer than the rest of a hook.

use std::path::PathBuf;
use std::{env, fs};

#[path = "src/intent/compile.rs"]
mod intent;
#[path = "src/tokens/layout.rs"]
mod layout;
#[path = "src/tokens/compile.rs"]
mod tokens;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    write("ranks.bin", tokens::rank_table());
    write("classes.rs", tokens::class_table());

    let variants = read("src/variants.txt");
    write("grammar.rs", intent::lexicon(&read("src/intent/grammar.txt"), &variants));
    write("subjects.rs", intent::lexicon(&read("src/intent/subjects.txt"), &variants));
}

fn read(path: &str) -> String {
    println!("cargo::rerun-if-changed={path}");
    fs::read_to_string(path).unwrap_or_else(|error| panic!("can't read {path}: {error}"))
}

fn write(name: &str, contents: impl AsRef<[u8]>) {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join(name), contents).expect("OUT_DIR is writable");
}
