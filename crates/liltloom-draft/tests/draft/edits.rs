use liltloom_draft::{Preference, changes, related, struck};

fn described(found: Vec<Preference>) -> String {
    let describe = |it: Preference| match it.key[3..].starts_with("word:") {
        true => it.statement,
        false => format!("{}{}", if it.wanted { '+' } else { '-' }, it.key),
    };
    found.into_iter().map(describe).collect::<Vec<_>>().join(" ")
}

fn assert_all(read: fn(&str, &str) -> Vec<Preference>, cases: &[[&str; 3]]) {
    let found = cases.iter().map(|[old, new, expected]| (new, described(read(old, new)), expected));
    let wrong: Vec<_> = found.filter(|case| case.1 != *case.2).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn marks_layout_and_spacing() {
    assert_all(
        changes,
        &[
            [
                "新版本上线了！大家快来试试！",
                "新版本上线了。大家快来试试。",
                "-zh:mark:exclamation",
            ],
            [
                "The release is out. Go and try it.",
                "The release is out! Go and try it!",
                "+en:mark:exclamation",
            ],
            ["新版本上线了🎉大家来试试。", "新版本上线了，大家来试试。", "-zh:mark:emoji"],
            ["This is **really** the last step.", "This is really the last step.", "-en:mark:bold"],
            ["It works — most of the time.", "It works, most of the time.", "-en:mark:dash"],
            [
                "要做三件事：\n- 备份数据\n- 升级系统\n- 重启服务",
                "要做三件事：备份数据，升级系统，重启服务。",
                "-zh:layout:lists",
            ],
            [
                "## 背景\n\n服务昨晚挂了，原因是磁盘满了。",
                "服务昨晚挂了，原因是磁盘满了。",
                "-zh:layout:headings",
            ],
            [
                "## 故障的背景和原因\n\n服务昨晚挂了，原因是磁盘满了。",
                "服务昨晚挂了，原因是磁盘满了。",
                "-zh:layout:headings",
            ],
            ["我们用Rust重写了CLI工具。", "我们用 Rust 重写了 CLI 工具。", "+zh:spacing:latin"],
            [
                "I do not think it is ready.",
                "I don't think it's ready.",
                "+en:spelling:contractions",
            ],
        ],
    );
}

#[test]
fn lengths() {
    assert_all(
        changes,
        &[
            [
                "服务昨晚挂了，原因是磁盘满了，我们清掉了旧日志，又加了告警，现在已经恢复。",
                "服务昨晚挂了。原因是磁盘满了。我们清掉了旧日志，又加了告警。现在已经恢复。",
                "-zh:length:sentence",
            ],
            [
                "The build broke last night. The disk was full. We looked at a range of possible causes for it. We also spoke at length with the other teams. It is fixed now.",
                "The build broke last night. The disk was full. It is fixed now.",
                "-en:length:message",
            ],
        ],
    );
}

#[test]
fn cliches_and_listed_words() {
    assert_all(
        changes,
        &[
            ["这个工具能赋能每个团队。", "这个工具能帮助每个团队。", "不用「赋能」，用「帮助」。"],
            ["這個工具能賦能每個團隊。", "這個工具能撐起每個團隊。", "不用「賦能」。"],
            ["有些水果很甜，例如芒果。", "有些水果很甜，比如芒果。", "不用「例如」，用「比如」。"],
            ["方案不错，但是成本太高。", "方案不错，不过成本太高。", "不用「但是」，用「不过」。"],
            ["方案不错，但是成本太高。", "方案不错，但成本太高。", "不用「但是」，用「但」。"],
            [
                "It is late. However, we can ship it.",
                "It is late. But we can ship it.",
                "Don't use “however”; say “but”.",
            ],
            [
                "Certainly! The disk was full. I hope this helps.",
                "The disk was full.",
                "-en:structure:opener -en:structure:closer",
            ],
        ],
    );
}

#[test]
fn other_words_are_struck_and_never_changes() {
    let cases = [
        ["我们需要拉齐各方的想法。", "我们需要统一各方的想法。", "不用「拉齐」，用「统一」。"],
        [
            "We will commence the work soon.",
            "We will start the work soon.",
            "Don't use “commence”; say “start”.",
        ],
        ["This is literally the last step.", "This is the last step.", "Don't use “literally”."],
    ];
    assert_all(struck, &cases);
    assert_all(changes, &cases.map(|[old, new, _]| [old, new, ""]));
    assert_eq!(struck("这个工具能赋能每个团队。", "这个工具能帮助每个团队。"), []);
}

#[test]
fn changes_of_content_give_nothing() {
    let cases = [
        ["请张伟周一把报告发给我。", "请李娜周五把报告发给我。", ""],
        ["会议定在北京，预算 300 元。", "会议定在上海，预算 450 元。", ""],
        ["我们打算用 redis 做缓存。", "我们打算用 valkey 做缓存。", ""],
        ["这个月的销量上升了不少。", "这个月的销量下降了不少。", ""],
        ["Ask Maria to send it by Monday.", "Ask Tom to send it by Friday.", ""],
        ["We sold three units last week.", "We sold five units last month.", ""],
        ["We think the fix is safe to ship.", "We think the fix is not safe to ship.", ""],
        [
            "The disk was full. Bring the cake (a big one)! We fixed it.",
            "The disk was full. We fixed it.",
            "",
        ],
    ];
    assert_all(changes, &cases);
    assert_all(struck, &cases);
}

#[test]
fn unrelated_texts_give_only_the_cliches_that_went() {
    let (before, after) = ("新版本上线了！它能赋能每个团队！", "周末去爬山，记得带水。");
    assert!(!related(before, after) && !related("", "") && related(after, after));
    assert_eq!(
        (described(changes(before, after)), struck(before, after)),
        ("不用「赋能」。".into(), vec![])
    );
}

#[test]
fn a_long_text_is_read_from_its_start() {
    let body = "服务昨晚挂了，原因是磁盘满了。".repeat(2000);
    let found = changes(&format!("例如这样。{body}"), &format!("比如这样。{body}"));
    assert_eq!(described(found), "不用「例如」，用「比如」。");
}
