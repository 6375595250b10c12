//! Chats and mail: only the owner's words are learned, in every layout.

use serde_json::{Value, json};

use crate::{Home, lines};

const MINE: [&str; 3] =
    ["鱼缸换过水了。滤棉也洗了", "明早 7:30 出门：别迟到", "饲料还剩半袋，够用"];
const THEIRS: [&str; 3] = ["哇塞！！小鱼还好吗～", "人家好想去看看嘛～", "太棒啦！！明天见哟～"];

/// The minute, whether it is the owner's, the speaker's name and id, and the text.
type Turn = (usize, bool, &'static str, &'static str, &'static str);

fn turns() -> impl Iterator<Item = Turn> {
    (0..3).flat_map(|n| {
        [
            (10 + 2 * n, false, "访客", "2002", THEIRS[n]),
            (11 + 2 * n, true, "店主", "1001", MINE[n]),
        ]
    })
}

fn log(line: impl Fn(Turn) -> String) -> String {
    turns().map(line).collect()
}

fn records(record: impl Fn(Turn) -> Value) -> Value {
    turns().map(record).collect()
}

fn json_lines(records: &Value) -> String {
    records.as_array().unwrap().iter().map(|it| format!("{it}\n")).collect()
}

fn mail((minute, _, name, id, text): Turn) -> String {
    format!(
        "From: {name} <{id}@example.com>\nTo: {minute}@example.com\nSubject: x\nDate: Mon, 2 Jun 2025 09:{minute}:00 +0800\n\
         Content-Type: text/plain; charset=UTF-8\n\n{text}\n\n某某水族\n电话：010-5550 0100\n\n在 2025年6月1日 08:00，甲 写道：\n{}\n",
        THEIRS[0]
    )
}

fn unmarked() -> Vec<(&'static str, String)> {
    vec![
        ("wechatmsg.txt", log(|(m, _, name, _, text)| format!("2025-06-02 09:{m}:00 {name}\n{text}\n引用:访客:{}\n\n2025-06-02 09:{m}:30 {name}\n[图片]\n\n2025-06-02 09:{m}:40 \"访客\" 撤回了一条消息\n\n", THEIRS[0]))),
        ("qq.txt", "消息分组:同行\n消息对象:鱼友\n\n".to_owned() + &log(|(m, _, name, id, text)| format!("2025-06-02 9:{m}:00 【活跃】{name}({id})\n{text}\n\n"))),
        ("mailed.txt", "店主 和 访客 在微信上的聊天记录如下，请查收。\n\n".to_owned() + &log(|(m, _, name, _, text)| format!("—————  2025-06-{m}  —————\n\n{name}  09:{m}\n\n{text}\n\n"))),
        ("exporter.txt", log(|(m, _, name, _, text)| format!("{name} (2025-06-02 09:{m}:00):{text}\n"))),
        ("copied.txt", log(|(m, _, name, _, text)| format!("{name}\n2025年06月02日 09:{m}\n{text}\n\n"))),
        ("qce.txt", log(|(m, _, name, _, text)| format!("{name}:\n时间: 2025-06-02 09:{m}:00\n内容: {text}\n回复: 06-02 09:00 访客 - {}\n\n", THEIRS[1]))),
        ("iphone.txt", log(|(m, _, name, _, text)| format!("[2025/6/2 上午9:{m}:00] {name}: {text}\n\u{200E}[2025/6/2 上午9:{m}:30] {name}: \u{200E}图像已忽略\n"))),
        ("android.txt", "6/2/25, 9:00\u{202F}AM - Messages are end-to-end encrypted.\n".to_owned() + &log(|(m, _, name, _, text)| format!("6/2/25, 9:{m}\u{202F}AM - {name}: {text}\n"))),
        ("line.txt", "[LINE] 聊天記錄\n\n2025/06/02（一）\n".to_owned() + &log(|(m, _, name, _, text)| format!("上午09:{m}\t{name}\t{text}\n"))),
        ("plain.md", log(|(_, _, name, _, text)| format!("**{name}**：{text}\n\n"))),
        ("page.html", format!("<html><body>{}</body></html>", log(|(m, _, name, _, text)| format!("<div>{name} 09:{m}:00</div><div>{text}</div>")))),
        ("chatlog.csv", "Time;SenderName;Sender;TalkerName;Talker;Content\n".to_owned() + &log(|(m, _, name, id, text)| format!("2025-06-02 09:{m}:00;{name};{id};访客;2002;{text}\n"))),
        ("senders.jsonl", json_lines(&records(|(_, _, name, _, text)| json!({ "text": text, "speaker": name })))),
        ("qqnt.json", records(|(m, _, name, id, text)| json!({ "time": 1_748_826_000 + m, "sender": name, "sender_qq": id, "contents": [["文本", text], ["图片", "一张鱼的照片"]] })).to_string()),
        ("slack.json", records(|(m, _, name, id, text)| json!({ "type": "message", "user": id, "user_profile": { "real_name": name }, "text": format!("<@U1> {text}"), "ts": format!("17488260{m}.0") })).to_string()),
        ("semicolon.txt", log(|(m, _, name, _, text)| format!("[02/06/2025; 9:{m}:00] {name}: {text}\n"))),
        ("old.mbox", log(|turn| format!("From\u{A0}a@example.com Mon Jun  2 09:00:00 2025\n{}\n", mail(turn))).replace("\r\n", "\n").replace('\n', "\r")),
        ("all.mbox", log(|turn| format!("From a@example.com Mon Jun  2 09:00:00 2025\n{}\n", mail(turn)))),
    ]
}

fn marked() -> Vec<(&'static str, String)> {
    let node = |n: usize, (_, is_mine, _, _, text): Turn| {
        (
            format!("m{n}"),
            json!({ "parentId": n.checked_sub(1).map(|it| format!("m{it}")), "role": if is_mine { "user" } else { "assistant" }, "content": text }),
        )
    };
    let tree = Value::Object(turns().enumerate().map(|(n, turn)| node(n, turn)).collect());
    let post = |(_, is_mine, _, _, text): Turn| {
        if is_mine {
            format!("{text}//@访客:{}", THEIRS[0])
        } else {
            format!("转发理由:转发微博\n原始用户: 访客\n转发内容: {text}")
        }
    };
    vec![
        ("chatlog.txt", log(|(m, is_mine, _, _, text)| format!("{} 06-02 09:{m}:00\n{text}\n\n", if is_mine { "我" } else { "访客(wxid_2)" }))),
        ("wechatmsg.csv", "\u{FEFF}localId,TalkerId,Type,SubType,IsSender,CreateTime,Status,StrContent\n".to_owned() + &log(|(m, is_mine, _, _, text)| format!("{m},7,1,0,{},17488260{m},2,{text}\n{m},7,3,0,1,17488260{m},2,一张鱼的照片\n", u8::from(is_mine)))),
        ("weflow.json", json!({ "weflow": {}, "messages": records(|(_, is_mine, name, _, text)| json!({ "type": "文本消息", "content": text, "isSend": u8::from(is_mine), "senderDisplayName": name })) }).to_string()),
        ("qce.json", json!({ "chatInfo": { "selfUin": "1001" }, "messages": records(|(m, _, name, id, text)| json!({ "id": m, "type": "type_1", "timestamp": 0, "sender": { "uin": id, "name": name }, "content": { "text": text } })) }).to_string()),
        ("chatlab.jsonl", format!("{}\n", json!({ "_type": "header", "chatlab": {}, "meta": { "ownerId": "1001" } })) + &json_lines(&records(|(_, _, name, id, text)| json!({ "_type": "message", "sender": id, "accountName": name, "type": 0, "content": text })))),
        ("flags.jsonl", json_lines(&records(|(_, is_mine, _, _, text)| json!({ "text": text, "is_from_me": is_mine })))),
        ("roles.json", json!({ "messages": records(|(_, is_mine, _, _, text)| json!({ "role": if is_mine { "user" } else { "assistant" }, "content": text })) }).to_string()),
        ("export.md", "# 养鱼\n\n".to_owned() + &log(|(_, is_mine, _, _, text)| format!("#### {}:\n{text}\n\n---\n\n", if is_mine { "You" } else { "ChatGPT" }))),
        ("webui.json", json!([{ "id": "c", "chat": { "history": { "messages": tree, "currentId": "m5" } } }]).to_string()),
        ("tweets.js", format!("window.YTD.tweets.part0 = {:#}", records(|(_, is_mine, _, _, text)| json!({ "tweet": { "full_text": format!("{}@someone {text}", if is_mine { "" } else { "RT " }) } })))),
        ("weibo.txt", "用户信息\n用户昵称：店主\n\n微博内容: \n".to_owned() + &log(|turn| format!("{}\n微博位置: 无\n发布时间: 2025-06-02 09:00\n点赞数: 0   转发数: 0\n发布工具: 无\n\n", post(turn)))),
    ]
}

#[test]
fn a_file_that_does_not_mark_its_owner_lists_its_speakers_and_waits() {
    let home = Home::new();
    for (name, text) in unmarked() {
        for saved in [text.clone(), format!("\u{FEFF}{}", text.replace('\n', "\r\n"))] {
            home.write(name, saved);
            let refusal = home.json(&format!("learn {name}"));
            let message = refusal["message"].as_str().unwrap_or_default();
            assert!(message.contains("店主") && message.contains("访客"), "{name}: {refusal}");
            assert_eq!(home.own_words(&format!("{name} --me 店主")), MINE, "{name}");
        }
    }
    assert_eq!(home.messages(), 0);
}

#[test]
fn a_file_that_marks_its_owner_needs_no_name() {
    let home = Home::new();
    for (name, text) in marked() {
        home.write(name, text);
        assert_eq!(home.own_words(name), MINE, "{name}");
    }
}

#[test]
fn the_answer_is_remembered_until_it_is_erased() {
    let (home, files) = (Home::new(), unmarked());
    files[..2].iter().for_each(|(name, text)| home.write(name, text));
    home.run("learn wechatmsg.txt --me 店主 --me 没出现的").ok();
    assert_eq!(
        (home.json("me"), home.own_words("qq.txt")),
        (json!(["店主"]), MINE.map(String::from).to_vec())
    );
    assert_eq!(home.json("sources")[0]["registers"], json!(["social"]));
    home.run("me --forget 店主").ok();
    assert!(home.own_words("qq.txt").is_empty() && !home.holds("店主"));
}

#[test]
fn an_export_that_marks_every_line_as_received_goes_by_the_name() {
    let home = Home::new();
    home.write("wrong.json", marked()[2].1.replace("\"isSend\":1", "\"isSend\":0"));
    assert!(home.own_words("wrong.json").is_empty());
    assert_eq!(home.own_words("wrong.json --me 店主"), MINE);
}

#[test]
fn two_people_of_one_name_are_pointed_out() {
    let home = Home::new();
    home.write("qq.txt", unmarked()[1].1.replace("访客", "店主"));
    assert!(
        home.json("learn --dry-run qq.txt --me 店主")["warnings"]
            .to_string()
            .contains("1001, 2002")
    );
    assert_eq!(home.own_words("qq.txt --me 1001"), MINE);
}

#[test]
fn a_maildir_is_asked_about_once_and_one_partys_mail_can_go_to_a_voice() {
    let home = Home::new();
    turns().for_each(|turn| home.write(&format!("mail/cur/{}.host", turn.0), mail(turn)));
    assert!(
        home.json("learn mail")["message"]
            .as_str()
            .unwrap()
            .contains("店主 <1001@example.com> (3)")
    );
    let learned = home.json("learn mail --me 1001@example.com --with 13@example.com --as 客户");
    assert_eq!((&learned["learned"], &learned["warnings"]), (&json!(1), &json!([])), "{learned}");
    assert_eq!(home.json("voices")[0]["messages"], 1);
    turns().filter(|it| it.1).for_each(|turn| {
        home.write(&format!("other/.Sent/cur/{}.host", turn.0), mail(turn).replace("1001", "3003"))
    });
    assert_eq!(home.own_words("other"), MINE);
}

#[test]
fn a_pasted_chat_and_what_a_program_added_are_not_the_users() {
    let home = Home::new();
    for (_, chat) in unmarked()
        .into_iter()
        .filter(|it| ["qq.txt", "mailed.txt", "exporter.txt", "iphone.txt"].contains(&it.0))
    {
        home.write(
            "a.jsonl",
            lines([format!(
                "帮我看看这段对话\n\n{}",
                chat.replace("消息分组:同行\n消息对象:鱼友\n\n", "")
            )]),
        );
        assert_eq!(home.own_words("a.jsonl"), ["帮我看看这段对话"], "{chat}");
    }
    let added = [
        "「访客：在吗」\n- - - - - - -\n在的，稍等一下",
        "[语音]",
        "[链接]新品上市",
        "看这个[图片]多好看",
        "RT @someone: a very fine fish",
    ];
    home.write("a.jsonl", lines(added.map(String::from)));
    assert_eq!(home.own_words("a.jsonl"), ["在的，稍等一下", "看这个多好看"]);
}

#[test]
fn a_diary_with_times_and_a_list_of_one_writer_are_no_chats() {
    let home = Home::new();
    let titles = ["换水", "出门", "饲料", "水草", "灯光"];
    home.write(
        "diary.txt",
        String::from_iter(titles.iter().zip(10..).map(|(it, day)| {
            format!("2025-06-{day} 21:00 {it}\n今天主要在忙{it}的事，折腾到很晚。\n\n")
        })),
    );
    assert_eq!(home.own_words("diary.txt").concat().matches("折腾到很晚").count(), 5);
    home.write(
        "one.jsonl",
        json_lines(
            &MINE
                .iter()
                .zip(titles)
                .map(|(text, title)| json!({ "text": text, "user": "u", "name": title }))
                .collect(),
        ),
    );
    assert_eq!(home.own_words("one.jsonl"), MINE);
}

#[test]
fn a_table_of_unknown_columns_is_refused_with_a_hint_that_names_the_speaker() {
    let home = Home::new();
    home.write("a.csv", log(|(_, _, name, _, text)| format!("{name},{text}\n")));
    let refused = home.run("learn a.csv");
    assert!(refused.status == Some(1) && refused.stderr.contains("--me"), "{refused:?}");
}

#[test]
fn what_others_wrote_inside_the_owners_turn_is_dropped() {
    let home = Home::new();
    let mut chat = unmarked().swap_remove(0).1;
    for (minute, text) in (30..).zip([
        "#接龙\n1. 访客 两条",
        "[Forwarded from 水族新闻]\n今年的鱼价又涨了",
        "[自动回复]您好，我现在有事不在",
        "[11/03, 20:15] 访客: 六点吃饭，别迟到",
    ]) {
        chat += &format!("2025-06-02 09:{minute}:00 店主\n{text}\n\n");
    }
    chat = chat.replacen(
        &format!("{}\n", MINE[0]),
        &format!("{}\n\n2025-06-02 09:11:10 \n没有昵称的人说的话\n", MINE[0]),
        1,
    );
    home.write("a.txt", chat);
    assert_eq!(home.own_words("a.txt --me 店主"), MINE);
}

#[test]
fn a_mail_ends_at_a_tail_in_another_language_and_not_at_a_divider() {
    let home = Home::new();
    let second = "第二件事是饲料，还剩半袋，应该够用到这个月底。";
    let tail = "Von: Gast\nGesendet: Montag, 2. Juni 2025 09:00\nBetreff: x\n\n别人写的一整封信。";
    home.write("a.eml", format!("From: a@example.com\nTo: b@example.com\nSubject: x\nContent-Type: text/plain; charset=UTF-8\n\n{}\n--\n{second}\n\n{tail}\n", MINE[0]));
    let own = home.own_words("a.eml --me a@example.com").concat();
    assert!(own.contains(second) && !own.contains("别人"), "{own}");
}

#[test]
fn a_timetable_and_an_essay_on_roles_are_prose() {
    let home = Home::new();
    for (name, heads) in [
        ("day.md", ["08:30 起床：", "12:00 午饭：", "15:00 换水："]),
        ("roles.md", ["## User\n\n", "## Assistant\n\n", "## Admin\n\n"]),
    ] {
        home.write(name, heads.map(|it| format!("{it}这一段写了很久，总算写完了。\n\n")).concat());
        assert_eq!(home.own_words(name).concat().matches("总算写完了").count(), 3, "{name}");
    }
}
