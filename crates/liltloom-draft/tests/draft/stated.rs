use liltloom_draft::{Preference, banned, stated};
use liltloom_voice::habits_named;

fn label(preference: &Preference) -> String {
    let sign = if preference.wanted { '+' } else { '-' };
    match preference.key[3..].starts_with("word:") {
        true => format!(
            "{sign}word:{}",
            preference.statement.split(['「', '」', '“', '”']).nth(1).unwrap()
        ),
        false => format!("{sign}{}", &preference.key[3..]),
    }
}

#[test]
fn labelled_messages_state_what_their_labels_say() {
    let cases = include_str!("stated.tsv").lines().filter(|line| !line.starts_with('#'));
    let mut wrong = Vec::new();
    for (message, expected) in cases.map(|line| line.split_once('\t').unwrap_or((line, ""))) {
        let found = stated(message).iter().map(label).collect::<Vec<_>>().join(" ");
        if found != expected {
            wrong.push(format!("{message}: [{found}], not [{expected}]"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_wording_is_ours_in_the_script_of_the_message() {
    for (message, key, statement) in [
        ("我不喜欢感叹号", "zh:mark:exclamation", "不用感叹号。"),
        ("我不喜歡驚嘆號", "zh:mark:exclamation", "不用感嘆號。"),
        ("以后别用“！”", "zh:mark:exclamation", "不用感叹号。"),
        ("以后写周报别用感叹号", "zh:mark:exclamation", "不用感叹号。"),
        ("from now on no emoji", "en:mark:emoji", "Don't use emoji."),
    ] {
        let found = stated(message);
        assert_eq!((found[0].key.as_str(), found[0].statement.as_str()), (key, statement));
    }
}

#[test]
fn a_word_has_one_key_in_both_scripts_and_the_key_hides_it() {
    let key = format!("zh:word:{}", &blake3::hash("赋能".as_bytes()).to_hex()[..16]);
    assert_eq!(stated("以后别用“赋能”")[0].key, key);
    assert_eq!(stated("以後別說賦能")[0].key, key);
}

#[test]
fn no_long_or_numbered_quotation_is_kept() {
    assert_eq!(stated("以后别说“我们下周在老地方见面再详细聊聊”"), []);
    assert_eq!(stated("Never say \"see you at the usual place\"."), []);
    assert_eq!(stated("以后别说“密码123”"), []);
    let found = stated("以后别说“赋能”，改成“我们下周在老地方见面再详细聊聊”");
    assert_eq!(found[0].statement, "不用「赋能」。");
}

#[test]
fn what_is_being_written_is_no_substitute() {
    for message in ["以后写东西别用「赋能」这个词，我不喜欢", "以后写周报不要说赋能"]
    {
        assert_eq!(stated(message)[0].statement, "不用「赋能」。");
    }
}

#[test]
fn the_last_word_on_a_habit_stands() {
    let found = stated("Always use emoji. Actually, never use emoji.");
    assert_eq!(found.iter().map(label).collect::<Vec<_>>(), ["-mark:emoji"]);
}

#[test]
fn a_statement_about_a_word_reads_back_as_its_ban() {
    for message in
        ["以后用“比如”代替“例如”", "以後開頭別說「首先」", "Always say \"use\", not \"utilize\"."]
    {
        let bans = banned(&stated(message)[0].statement);
        assert_eq!(bans.len(), 1, "{message}");
        assert_eq!(bans, banned(message));
    }
}

#[test]
fn keys_and_sides_agree_with_the_voice_model() {
    let things = "感叹号 分号 冒号 破折号 省略号 波浪号 括号 句号 emoji 颜文字 加粗 列表 小标题 半角标点 繁体 短句";
    let english =
        "semicolons,dashes,ellipses,bold,lists,headings,contractions,British spelling,lowercase";
    let chinese =
        things.split(' ').flat_map(|it| [format!("以后都用{it}"), format!("以后别用{it}")]);
    let english =
        english.split(',').flat_map(|it| [format!("Always use {it}"), format!("Never use {it}")]);
    for message in chinese.chain(english) {
        let found = stated(&message).pop().unwrap_or_else(|| panic!("{message}"));
        let mention = habits_named(&message).into_iter().find(|it| it.key == found.key);
        assert_eq!(mention.and_then(|it| it.wanted), Some(found.wanted), "{message}");
    }
}
