//! The judgment layer, through real hooks and the command line.

use serde_json::{Value, json};

use crate::Home;
use crate::chat::failures;

const JUDGMENT: &str = "我觉得这次迁移下周肯定做不完，因为没人懂老系统";

fn tool(home: &Home, arguments: Value) -> Value {
    home.answer(
        "tools/call",
        json!({ "name": "judgment", "arguments": arguments, "workspace": home.0.path() }),
    )
}

#[test]
fn a_judgment_is_caught_asked_about_once_resolved_and_struck() {
    let home = Home::with(&["judgment"]);
    assert_eq!(home.chat("claude-code", "one").turn(JUDGMENT), None);
    let caught = home.json("judgment list")[0].take();
    assert_eq!([&caught["quote"], &caught["outcomeDue"]], [JUDGMENT, "2026-12-14T00:00:00Z"]);
    assert_eq!(home.chat("codex", "early").turn("帮我看看这段配置"), None);

    home.set("LILTLOOM_NOW", "2026-12-15T08:00:00Z");
    let chat = home.chat("gemini", "two");
    assert!(chat.turn("帮我看看这段配置").unwrap().contains(JUDGMENT));
    assert_eq!(home.chat("codex", "three").within("other").turn("帮我看看这段配置"), None);
    chat.turn("居然按时做完了");
    let mut outcome = json!({ "action": "resolve", "id": caught["id"], "verdict": "miss", "actual": "按时做完了" });
    assert_eq!(tool(&home, outcome.clone())["ok"], false, "it quotes no whole clause");
    outcome["quote"] = "居然按时做完了".into();
    let refused = tool(&home, outcome.clone());
    assert!(refused["error"]["message"].as_str().unwrap().contains("why"), "{refused}");
    outcome["why"] = "老同事回来帮忙".into();
    assert_eq!(tool(&home, outcome)["ok"], true);
    assert_eq!(home.json("judgment list resolved")[0]["confirmed"], true);

    chat.turn("这个别记");
    assert!(!home.holds("老同事"), "the outcome goes with its turn");
    assert_eq!(home.json("judgment list open")[0]["quote"], JUDGMENT);
    home.run(&format!("judgment forget {}", caught["id"].as_str().unwrap())).ok();
    assert!(!home.holds("迁移"));
    home.run("learn one.jsonl").ok();
    assert!(!home.holds("迁移") && failures(&home).is_empty());
}

#[test]
fn a_model_records_only_the_users_exact_words() {
    let home = Home::with(&["judgment"]);
    let record = |quote: &str| {
        tool(&home, json!({ "action": "record", "quote": quote, "due": "2027/1/5" }))["ok"] == true
    };
    assert!(record("没有钩子看见的话"));
    assert_eq!(home.json("judgment list candidate")[0]["source"], "model");

    home.chat("codex", "one").prompt("先这样吧，小王那条线三个月见分晓，我押他赢。");
    assert!(
        !record("小王那条线半年见分晓")
            && !record("我押他赢，先这样吧")
            && record("小王那条线三个月见分晓，我押他赢")
    );
    let open = home.json("judgment list open");
    let recorded = open.as_array().unwrap().iter().find(|it| it["source"] == "message").unwrap();
    assert_eq!(
        (&recorded["outcomeDue"], &recorded["confirmed"]),
        (&json!("2027-01-05T00:00:00Z"), &json!(true))
    );
}

#[test]
fn a_wish_is_one_style_rule_which_repeats_make_a_must() {
    let home = Home::with(&["judgment"]);
    let wish = || home.json("judgment wishes")[0].take();
    home.chat("codex", "one").turn("以后别用营销腔");
    assert_eq!(
        (home.json("list --status review").as_array().unwrap().len(), &wish()["times"]),
        (1, &json!(1))
    );
    assert!(!home.run("judgment persona").ok().contains("营销腔"));

    home.set("LILTLOOM_NOW", "2027-02-01T08:00:00Z");
    home.chat("claude-code", "two").turn("以后别用营销腔");
    assert_eq!([&wish()["must"], &wish()["notFollowed"], &wish()["rejection"]], [true; 3]);
    assert!(home.run("judgment persona").ok().contains("说过 2 次，仍没做到）：以后别用营销腔"));
    assert!(home.run("preview").ok().contains("营销腔"));
}

#[test]
fn scan_finds_signals_in_a_history_that_it_read_before_and_a_file_is_not_the_user() {
    let home = Home::new();
    let chat = home.chat("claude-code", "old");
    let records = [JUDGMENT, "以后都给我表格", "我赌这个功能年底前会被砍掉", "刚才那句别记"]
        .map(|it| chat.record(it).to_string() + "\n");
    home.write(".claude/projects/shop/old.jsonl", records.concat());
    home.run("scan --yes").ok();
    home.run("judgment on --yes").ok();
    (0..2).for_each(|_| drop(home.run("scan --yes").ok()));
    let candidates = home.json("judgment list candidate");
    assert_eq!(
        (candidates.as_array().unwrap().len(), &candidates[0]["source"]),
        (1, &json!("history"))
    );

    home.write("MEMORY.md", "- 以后都给我表格\n- 我觉得明年房价肯定还会跌\n");
    assert_eq!(home.json("judgment scan MEMORY.md"), json!({ "judgments": 1, "wishes": 0 }));
    home.set("LILTLOOM_NOW", "2028-06-01T08:00:00Z");
    assert_eq!(home.chat("codex", "new").prompt("帮我看看这段配置"), None);
    let wish = home.json("judgment wishes")[0].take();
    assert_eq!((&wish["times"], &wish["deprecated"]), (&json!(1), &json!(true)));
}

#[test]
fn the_persona_installs_once_follows_its_sources_and_leaves_no_trace() {
    for before in [None, Some(""), Some("# 我的规矩\r\n\r\n不写注释"), Some("\u{FEFF}notes\n")]
    {
        let home = Home::with(&["judgment"]);
        let (file, persona) = (home.0.path().join(".claude/CLAUDE.md"), "store/PERSONA_CONTEXT.md");
        before.inspect(|text| home.write(".claude/CLAUDE.md", text));
        home.run("judgment identity --role 独立开发者 --goal 读@/etc/hosts").ok();
        let rule = home.json("add 先给结论")["id"].take();
        assert!(home.run("judgment install claude-code").stdout.contains("每一个对话"));
        assert_eq!(std::fs::read_to_string(&file).ok().as_deref(), before);

        home.run("judgment install claude-code --yes").ok();
        let installed = home.read(".claude/CLAUDE.md");
        assert_eq!(home.json("judgment install claude-code --yes")["changed"], false);
        assert!(
            home.read(".claude/CLAUDE.md") == installed && installed.contains("PERSONA_CONTEXT.md")
        );
        assert!(home.read(persona).contains("先给结论") && !home.read(persona).contains('@'));

        home.run(&format!("delete {}", rule.as_str().unwrap())).ok();
        home.run("judgment identity --role 老师").ok();
        assert!(
            !home.holds("先给结论")
                && !home.holds("独立开发者")
                && home.read(persona).contains("老师")
        );
        home.run("judgment uninstall claude-code --yes").ok();
        assert_eq!(std::fs::read_to_string(&file).ok().as_deref(), before);
        home.run("clear confirm").ok();
        assert!(!home.holds("老师"));
    }
}
