//! Managing a profile in a real folder: rules, a packet, privacy, an export and an audit.
//!
//! `cargo run -p liltloom --example manage -- FOLDER`

use liltloom::audit::{Auditor, Filter};
use liltloom::ops::{
    AddRule, Compile, DeleteRule, EditRule, ExportData, ImportData, ListRules, SetPrivacy,
};
use liltloom::{Options, Result, Store};

fn main() -> Result<()> {
    let Some(folder) = std::env::args_os().nth(1) else {
        eprintln!("Name a folder for the store. It need not exist.");
        std::process::exit(2);
    };
    let store = Store::open(&folder, Options::default());

    let rule = store.run(AddRule::new("先给结论。"))?;
    store.run(EditRule::new(&rule.id, "先给结论，再给理由。").expected_revision(rule.revision))?;
    let passing = store.run(AddRule::new("少用感叹号。"))?;
    store.run(DeleteRule::new(passing.id))?;
    println!("{}", store.run(Compile::new())?.rendered_context);

    store.run(SetPrivacy::new(true).session_id("diary"))?;

    let copy = Store::in_memory(Options::default());
    copy.run(ImportData::new(store.run(ExportData::new())?))?;
    println!("Rules in the copy: {}", copy.run(ListRules::new())?.len());

    let auditor = Auditor::open(&folder, Options::default())?;
    println!("The journals are whole: {}", auditor.verify()?.whole);
    for event in auditor.log(&Filter::new())?.events {
        println!("{} {} {}", event.layer, event.seq, event.kind);
    }
    Ok(())
}
