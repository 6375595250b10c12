//! Disks that refuse: read-only, full, or failing to sync.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;

use crate::common::{chatty, files, holds};
use crate::processes::assert_whole;
use crate::{BINARY, Home, lines, program};

/// Runs a shell script in which `$0` is the binary, if the tool that it starts with works here.
fn under(home: &Home, tool: &[&str], script: &str) -> Option<program::Ran> {
    let run = |script: &str| {
        let mut command = program::command("/usr/bin/env", home.0.path());
        command.env("PATH", "/usr/bin:/bin").args(tool).args(["sh", "-c", script, BINARY]);
        program::run(&mut command, "")
    };
    let works = run("true").status == Some(0);
    if !works {
        println!("skipped: {} does not work here", tool[0]);
    }
    works.then(|| run(script))
}

type Run<'a> = &'a dyn Fn(&[&str], &str) -> program::Ran;

/// Lends a way to run commands, with their input, as someone who cannot write to the store.
pub(crate) fn read_only(home: &Home, try_it: impl FnOnce(Run<'_>)) {
    let binary = home.0.path().join("liltloom");
    assert!(std::process::Command::new("cp").arg(BINARY).arg(&binary).status().unwrap().success());
    let before = files(&home.store());
    let set_modes = |file: u32, folder: u32| {
        let files = before.keys().map(|it| (home.store().join(it), file));
        let folders = [home.store(), home.store().join("cache"), home.0.path().to_owned()];
        for (path, mode) in files.chain(folders.map(|it| (it, folder))).filter(|it| it.0.exists()) {
            fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        }
    };
    set_modes(0o444, 0o555);
    try_it(&|arguments, input| {
        let mut command = program::command(binary.to_str().unwrap(), home.0.path());
        // Permissions don't bind root.
        if home.store().metadata().unwrap().uid() == 0 {
            command.uid(65534);
        }
        program::run(command.args(arguments), input)
    });
    assert!(files(&home.store()) == before);
    set_modes(0o600, 0o700);
}

#[test]
fn a_read_only_store_can_be_read_and_refuses_writes() {
    let home = Home::having((0..20).map(chatty));
    let packet = home.run("preview").ok();
    read_only(&home, |run| {
        assert_eq!(run(&["preview"], "").ok(), packet);
        assert_eq!(run(&["add", "先给结论。", "--json"], "").json()["code"], "STORE_UNAVAILABLE");
    });
}

#[test]
fn clear_works_on_a_full_disk() {
    let home = Home::new();
    home.write("lines.jsonl", lines((0..20).map(chatty)));
    let script = r#"set -e; mkdir store; mount -t tmpfs -o size=512k tmpfs store
        "$0" learn lines.jsonl; "$0" self 我在灯塔工作。
        cat /dev/zero > store/filler || true
        if "$0" self "$(yes 很长的自述。 | head -3000)"; then exit 9; fi
        "$0" self | grep 灯塔
        cat /dev/zero >> store/filler || true
        "$0" clear confirm; cp -r store after"#;
    let Some(ran) = under(&home, &["unshare", "--map-root-user", "--mount"], script) else {
        return;
    };
    assert!(ran.status == Some(0) && ran.stderr.contains("磁盘已满"), "{ran:?}");
    assert!(!holds(&home.0.path().join("after"), "灯塔"));
}

#[test]
fn a_failed_sync_is_reported_and_its_command_rolled_back() {
    let home = Home::new();
    home.run("add 第一条").ok();
    let strace = ["strace", "-f", "-o", "/dev/null", "-e", "inject=fsync,fdatasync:error=EIO"];
    let Some(ran) = under(&home, &strace, r#""$0" add 第二条 --json"#) else { return };
    assert_eq!(ran.json()["code"], "STORE_UNAVAILABLE");
    home.run("add 第三条").ok();
    assert!(home.json("list").as_array().unwrap().len() == 2 && !holds(&home.store(), "第二条"));
    assert_whole(&home);
}
