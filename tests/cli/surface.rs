//! No command, flag or value changes unnoticed, and shells can complete them.

use std::collections::BTreeSet;

use crate::Home;
use crate::released::assert_recorded;

/// A line for each command, argument and flag in the help, and for each of their values.
fn walk(home: &Home, command: &str, lines: &mut BTreeSet<String>) {
    let help = home.run(&format!("--lang en {command}-h")).ok();
    let mut section = "";
    for line in help.lines() {
        let Some(row) = line.strip_prefix("  ") else {
            section = line;
            continue;
        };
        let name = row.trim().split("  ").next().unwrap();
        let is_global = ["--home", "--json", "--lang", "-h,"].iter().any(|it| name.starts_with(it));
        if section == "Commands:" && name != "help" {
            lines.insert(format!("{command}{name}"));
            walk(home, &format!("{command}{name} "), lines);
        } else if ["Arguments:", "Options:"].contains(&section)
            && (command.is_empty() || !is_global)
        {
            lines.insert(format!("{command}{name}"));
            let values = row.split_once("[possible values: ").into_iter();
            let values = values.flat_map(|(_, rest)| rest.trim_end_matches(']').split(", "));
            lines.extend(values.map(|value| format!("{command}{name} = {value}")));
        }
    }
}

#[test]
fn the_command_line_is_as_recorded() {
    let mut lines = BTreeSet::new();
    walk(&Home::new(), "", &mut lines);
    assert_recorded("commands", &lines);
}

#[test]
fn the_help_leads_with_what_a_newcomer_needs_and_each_shell_gets_completions() {
    let home = Home::new();
    let help = home.run("--lang en --help").ok();
    assert!(help.find("Start here:").unwrap() < help.find("Commands:").unwrap());
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(home.run(&format!("completions {shell}")).ok().contains("import-replace"));
    }
    assert!(!home.store().exists());
}
