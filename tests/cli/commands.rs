use serde_json::{Value, json};

use crate::common::{MODEL_ANSWER, bookish, chatty, files, holds};
use crate::{Home, lines};

#[test]
fn try_prints_a_portrait_and_a_packet_and_stores_nothing() {
    let home = Home::new();
    for (line, title) in [("try", "文字画像"), ("try --lang en", "Portrait")] {
        let shown = home.run(line).ok();
        assert!(shown.contains(title) && shown.contains("</liltloom-style>"), "{shown}");
    }
    assert!(files(home.0.path()).is_empty());
}

#[test]
fn a_rule_is_added_changed_and_erased_by_a_prefix_of_its_id() {
    let home = Home::new();
    let added = home.json("add social 先给结论。");
    let id = &added["id"].as_str().unwrap()[..5];
    assert_eq!((&added["register"], &added["locked"]), (&json!("social"), &json!(true)));
    assert_eq!(home.json(&format!("edit {id} 先说结果。"))["revision"], 2);
    assert_eq!(home.json(&format!("suppress {id}"))["status"], "suppressed");
    assert_eq!(home.json(&format!("restore {id}"))["status"], "active");
    assert!(home.run("preview social").ok().contains("- 先说结果。"));
    home.run(&format!("delete {id}")).ok();
    assert!(home.json("list") == json!([]) && !holds(&home.store(), "先"));
}

#[test]
fn a_refusal_exits_1_with_a_next_step_and_wrong_usage_exits_2() {
    let home = Home::new();
    let refused = home.run("why abc --lang en");
    assert!(refused.status == Some(1) && refused.stdout.is_empty());
    assert!(refused.stderr.contains("liltloom list"), "{refused:?}");
    assert_eq!(home.json("why abc")["code"], "PREFERENCE_NOT_FOUND");
    assert_eq!(home.run("preview --nonsense").status, Some(2));
}

#[test]
fn consent_is_asked_for() {
    let home = Home::having((0..5).map(chatty));
    assert_eq!(home.feed("deep on", "n\n").status, Some(1));
    assert_eq!(home.json("status")["settings"]["deepStyleEnabled"], false);
    assert!(home.feed("deep on", "y\n").ok().contains("90 天"));
    assert_eq!(home.json("status")["settings"]["deepStyleEnabled"], true);
    assert_eq!((home.run("clear").status, home.messages()), (Some(1), json!(5)));
    home.run("clear confirm").ok();
    assert_eq!(home.messages(), 0);
}

#[test]
fn files_as_people_save_them_give_the_same_packet() {
    let essay = Vec::from_iter((0..12).map(bookish)).join("\n\n");
    let packet = |name: &str, bytes: &[u8], flags: &str| {
        let home = Home::new();
        home.write(name, bytes);
        home.run(&format!("learn {name}{flags}")).ok();
        home.run("preview").ok()
    };
    let clean = packet("a.md", essay.as_bytes(), "");
    let dressed = format!(
        "\u{FEFF}---\ntitle: 故乡\n---\n\n\n{essay}\n\n```\nlet a = 1;\n```\n\n> 别人的话！\n"
    );
    assert_eq!(packet("A.MD", dressed.replace('\n', "\r\n").as_bytes(), ""), clean);
    assert_eq!(
        packet("a.txt", &encoding_rs::GB18030.encode(&essay).0, " --encoding gb18030"),
        clean
    );
}

#[test]
fn a_bad_file_is_refused_by_its_place_and_changes_nothing() {
    let home = Home::having((0..5).map(chatty));
    let before = files(&home.store());
    home.write("old.txt", encoding_rs::GB18030.encode(&bookish(0)).0);
    home.write("cut.jsonl", lines((5..7).map(chatty)) + "{\"text\": 3}\n" + &lines([chatty(8)]));
    home.write("cut.json", "{\"schemaVersion\": 2,\n\"product\": ");
    for (line, named) in [
        ("learn old.txt", "gb18030"),
        ("learn cut.jsonl", "line 3"),
        ("import cut.json", "line 2"),
        ("learn absent.md", "absent.md"),
    ] {
        let ran = home.run(&format!("--lang en {line}"));
        assert!(ran.status == Some(1) && ran.stderr.contains(named), "{ran:?}");
    }
    assert!(files(&home.store()) == before);
}

#[test]
fn an_export_restores_the_packet_in_another_store() {
    let (old, new) = (Home::having((0..40).map(chatty)), Home::new());
    let export = format!("\u{FEFF}{}", old.run("export").ok().replace('\n', "\r\n"));
    new.feed("import -", &export).ok();
    assert_eq!(new.run("preview").ok(), old.run("preview").ok());
}

#[test]
fn rpc_answers_each_line_in_order_and_outlives_a_bad_one() {
    let requests = "{\"id\":1,\"op\":\"status/read\"}\nnot json\n{\"id\":\"b\",\"op\":\"no/such\"}\n\
        {\"op\":\"message/observe\",\"params\":{\"text\":\"今天先到这里吧\"}}\n";
    let replies = Home::new().feed("rpc", requests).ok();
    let replies = replies.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let summary: Value = replies.map(|reply| json!([reply["id"], reply["ok"]])).collect();
    assert_eq!(summary, json!([[1, true], [null, false], ["b", false], [null, true]]));
}

#[test]
fn check_shows_each_place_and_sets_the_exit_status() {
    let home = Home::having((0..40).map(bookish));
    home.write("draft.md", format!("第一行。\r\n{MODEL_ANSWER}"));
    let shown = home.run("check draft.md").ok();
    let column = 1 + MODEL_ANSWER.split("至关重要").next().unwrap().chars().count();
    assert!(
        shown.contains(&format!("draft.md:2:{column} ")) && shown.contains("^^^^^^^^"),
        "{shown}"
    );
    assert_eq!(home.run("check draft.md --min-voice 0.5").status, Some(1));
    home.feed("check --min-voice 0.5", &bookish(50)).ok();
    assert!(home.feed("check", "好的").ok().contains("太短"));
}

#[test]
fn revise_names_the_rule_that_an_edit_made() {
    let home = Home::new();
    let rules = [0, 1].map(|nth| {
        home.write("before", format!("{}欢迎试用！多提意见！", bookish(nth)));
        home.write("after", format!("{}欢迎试用。多提意见。", bookish(nth)));
        home.json("revise before after")["changes"][0]["rule"].take()
    });
    assert_eq!(rules, [json!(null), home.json("list")[0]["id"].take()]);
    assert_eq!(home.json("list")[0]["sourceClass"], "user-revision");
}

#[test]
fn english_counts_one_in_the_singular() {
    let home = Home::having([crate::common::chatty(0)]);
    home.run("add Be brief").ok();
    home.write("all.json", home.run("export").ok());
    for (line, said) in [
        ("portrait", "): 1 message, "),
        ("import-replace all.json --yes", "Imported 1 rule, 0 excerpts, the counts of 1 message."),
    ] {
        let shown = home.run(&format!("--lang en {line}")).ok();
        assert!(shown.contains(said), "{shown}");
    }
}
