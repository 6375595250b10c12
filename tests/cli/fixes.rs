//! What `check` says of a draft, and what `--fix` changes.

use serde_json::json;

use crate::Home;

fn spacing_writer() -> Home {
    let tools = ["Rust", "Git", "Vim", "Docker", "Nginx", "Redis", "Linux", "Python"];
    let posts = tools.iter().flat_map(|tool| {
        (2..9).map(move |n| {
            format!(
                "我用 {tool} 已经有 {n} 年了，大家都说它「够用」，我也这么觉得（至少现在是这样）。"
            )
        })
    });
    Home::having(posts)
}

const DRAFT: &str = "\u{FEFF}---\r\ntitle: 用Go写\r\n---\r\n我用Go写了3个服务,同事说“还行”(其实一般),见 `a,b中文c` 和 [文档](https://example.com/中a)。\r\n\r\n```\r\nlet 名a = 1,2;\r\n```\r\n用Go写,用C写,用D写,用F写,用R写,用V写。";
const FIXED: &str = "\u{FEFF}---\r\ntitle: 用Go写\r\n---\r\n我用 Go 写了 3 个服务，同事说「还行」（其实一般），见 `a,b中文c` 和 [文档](https://example.com/中a)。\r\n\r\n```\r\nlet 名a = 1,2;\r\n```\r\n用 Go 写，用 C 写，用 D 写，用 F 写，用 R 写，用 V 写。";

#[test]
fn fixing_mends_spacing_and_marks_and_nothing_else() {
    let (home, expected) = (spacing_writer(), FIXED);
    home.write("draft.md", DRAFT);
    assert_eq!(
        home.run("check --fix draft.md").ok().trim_end(),
        expected.trim_start_matches('\u{FEFF}')
    );
    assert_eq!(home.read("draft.md"), DRAFT);
    home.run("check --fix --write draft.md").ok();
    assert_eq!(home.read("draft.md"), expected);
    assert_eq!(home.json("check draft.md")["fixes"], 0);
}

#[test]
fn a_rule_of_ones_own_is_fixed_too() {
    let home = Home::new();
    home.run("add 中英文之间加空格").ok();
    assert_eq!(home.feed("check --fix", "我用Go写。\n").ok(), "我用 Go 写。\n");
}

#[test]
fn like_findings_are_shown_once() {
    let shown = Home::new().feed("check", "技术赋能团队。\n数据赋能业务。\n平台赋能客户。\n").ok();
    assert_eq!(shown.matches("cliche:zh.funeng").count(), 1, "{shown}");
    assert!(shown.contains("另见第 2、3 行"), "{shown}");
}

#[test]
fn a_ban_marks_whole_words_and_offers_only_a_real_substitute() {
    let home = Home::new();
    for rule in ["不要说“亲”", "别用赋能，先说结论，再说理由", "别用抓手，说办法"]
    {
        home.answer("preference/add", json!({ "statement": rule }));
    }
    let checked = home.feed("--json check", "父亲亲自说要赋能。亲，抓手呢？").json();
    let found = checked["findings"].as_array().unwrap();
    assert_eq!(Vec::from_iter(found.iter().map(|it| it["start"].as_u64().unwrap())), [6, 9, 11]);
    assert!(!found[0]["message"].as_str().unwrap().contains("换成"), "{found:?}");
    assert!(found[2]["message"].as_str().unwrap().contains("换成「办法」"), "{found:?}");
}

#[test]
fn a_low_score_comes_with_its_reason() {
    let draft = "其实呢，这事儿吧，说起来挺玄乎的！其实呢，咱们谁也没料到啊！反正后来就那样儿了呗，其实也挺好的嘛！";
    let checked =
        spacing_writer().answer("draft/check", json!({ "text": draft, "register": "default" }));
    assert!(checked["value"]["voice"].as_f64().unwrap() < 0.5);
    assert!(checked["value"]["hint"].as_str().unwrap().contains("比你平时多的有"), "{checked}");
}

#[test]
fn asking_to_lose_the_machine_tone_asks_for_a_rewrite() {
    let home = spacing_writer();
    for (prompt, asks) in [
        ("去掉 AI 味：综上所述，这很重要。", true),
        ("这段AI味太重了，帮我改改", true),
        ("Make it sound less like AI", true),
        ("怎么去掉文章的 AI 味？", false),
        ("帮我写一个去AI味的提示词", false),
        ("不用去 AI 味", false),
        ("去掉 AI 味，但别用我的风格", false),
    ] {
        let turn = home.answer("turn/begin", json!({ "sessionId": "s", "text": prompt }));
        let packet = turn["value"]["context"].as_str().unwrap_or_default();
        assert_eq!(
            packet.contains("改写草稿") || packet.contains("Rewrite the draft"),
            asks,
            "{prompt}: {turn}"
        );
    }
}

#[test]
fn paths_and_mentions_are_left_as_they_are() {
    let (home, names) =
        (spacing_writer(), r"D:\资料\2025年报告v2，~/文档/周报3月，周报3月.md，@小王Tony。");
    home.write("a.md", format!("{names}用Go写，用C写，用D写，用F写，用R写，用V写。"));
    let fixed = home.run("check --fix a.md").ok();
    assert!(fixed.starts_with(names) && fixed.contains("用 Go 写"), "{fixed}");
}
