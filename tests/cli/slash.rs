//! `/liltloom …`, as a host passes it to `rpc`.

use serde_json::json;

use crate::Home;
use crate::common::chatty;

fn typed(home: &Home, line: &str) -> Result<String, String> {
    let params = json!({ "line": line, "sessionId": "one", "workspace": home.0.path() });
    let request = json!({ "op": "command/run", "params": params }).to_string();
    let said = home.feed("rpc", &request).json()["value"].take();
    let text = said["text"].as_str().unwrap().to_owned();
    if said["done"] == true { Ok(text) } else { Err(text) }
}

#[test]
fn prose_is_taken_as_it_stands() {
    let home = Home::new();
    typed(&home, "add technical terms don't get \"quotes\"").unwrap();
    typed(&home, " ADD [social] --json 不是参数").unwrap();
    let rules = home.json("list");
    let mut rules: Vec<_> =
        rules.as_array().unwrap().iter().map(|it| (&it["register"], &it["statement"])).collect();
    rules.sort_by_key(|(register, _)| register.as_str());
    let expected =
        json!([["default", "technical terms don't get \"quotes\""], ["social", "--json 不是参数"]]);
    assert_eq!(json!(rules), expected);
}

#[test]
fn use_and_off_act_on_this_conversation() {
    let home = Home::having((0..30).map(chatty));
    typed(&home, "use session").unwrap();
    let is_styled = |session| home.chat("codex", session).prompt("写个通知").is_some();
    assert_eq!(["two", "one"].map(is_styled), [false, true]);
    typed(&home, "off").unwrap();
    assert!(home.chat("codex", "one").prompt("继续").unwrap().contains("撤回"));
}

#[test]
fn prose_stays_out_of_the_hosts_log_and_consent_is_never_implied() {
    let home = Home::new();
    typed(&home, "self 我在灯塔工作").unwrap();
    typed(&home, "self-use on").unwrap();
    for line in ["", "self", "export", "preview self", "export backup.json"] {
        let (Ok(said) | Err(said)) = typed(&home, line);
        assert!(!said.is_empty() && !said.contains("灯塔"), "{line}: {said}");
    }
    assert!(home.read("backup.json").contains("灯塔"));
    assert!(typed(&home, "deep on").unwrap_err().contains("--yes"));
    assert_eq!(home.json("status")["settings"]["deepStyleEnabled"], false);
    assert!(["rpc", "scan --yes", "clear"].iter().all(|line| typed(&home, line).is_err()));
}
