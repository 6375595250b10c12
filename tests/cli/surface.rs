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
            && (command == "status " || !is_global)
        {
            lines.insert(format!("{command}{name}"));
            let values = row.split_once("[possible values: ").into_iter();
            let values = values.flat_map(|(_, rest)| rest.trim_end_matches(']').split(", "));
            lines.extend(values.map(|value| format!("{command}{name} = {value}")));
        }
    }
}

/// The commands in the groups of the overview.
fn listed(home: &Home, language: &str) -> BTreeSet<String> {
    let help = home.run(&format!("--lang {language} --help")).ok();
    let groups = help.split("\n\n").nth(2).unwrap().lines().skip(1);
    groups
        .flat_map(|line| line.rsplit("  ").next().unwrap().split(' '))
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_help_fits_a_screen_and_names_every_command() {
    let home = Home::new();
    let script = home.run("completions fish").ok();
    let offered = script
        .lines()
        .filter(|it| it.contains("needs_command") && !it.contains(" -l "))
        .filter_map(|it| it.split("-a \"").nth(1)?.split('"').next());
    let all =
        BTreeSet::from_iter(offered.filter(|it| !["help", "work"].contains(it)).map(str::to_owned));
    for language in ["zh", "en"] {
        assert_eq!(listed(&home, language), all);
        let help = home.run(&format!("--lang {language} --help")).ok();
        assert!(
            help.trim_end().lines().count() <= 24
                && help.lines().all(|it| unicode_width::UnicodeWidthStr::width(it) <= 80)
        );
    }
}

#[test]
fn wrong_usage_is_told_in_the_users_language() {
    for (line, told) in [
        ("lern", "learn"),
        ("learn", "还缺"),
        ("tool maybe", "on, off"),
        ("list --all --deleted", "不能和"),
        ("preview --budget x", "数"),
        ("status --nope", "不认识"),
        ("list poem", "应为"),
    ] {
        let ran = Home::new().run(line);
        assert!(
            ran.status == Some(2) && ran.stderr.starts_with("错误：") && ran.stderr.contains(told),
            "{ran:?}"
        );
    }
}

#[test]
fn the_command_line_is_as_recorded() {
    let mut lines = BTreeSet::new();
    let home = Home::new();
    for command in listed(&home, "en") {
        walk(&home, &format!("{command} "), &mut lines);
        lines.insert(command);
    }
    assert_recorded("commands", &lines);
}

#[test]
fn the_help_leads_with_what_a_newcomer_needs_and_each_shell_gets_completions() {
    let home = Home::new();
    let help = home.run("--lang en --help").ok();
    assert!(help.find("Start here:").unwrap() < help.find("Commands (").unwrap());
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(home.run(&format!("completions {shell}")).ok().contains("import-replace"));
    }
    assert!(!home.store().exists());
}
