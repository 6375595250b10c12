//! Notes as their apps save them: markup, clippings and templates are not the user's style.

use crate::Home;

const FIRST: &str = "鱼缸换过水了，滤棉也洗了。";
const SECOND: &str = "饲料还剩半袋，够用到月底。";

#[test]
fn an_apps_markup_is_not_learned() {
    let home = Home::new();
    for (name, text) in [
        ("obsidian.md", format!("[[器材/缸|鱼缸]]换过水了，==滤棉==也洗了。 ^b10ck1\n\n![[缸.png]]\n\n%%\n待补\n%%\n{SECOND} #养鱼/日常\n")),
        ("logseq.md", format!("tags:: 养鱼\n\n- {FIRST}\n  collapsed:: true\n\t- DONE {SECOND}\n\t  :LOGBOOK:\n\t  CLOCK: 很久\n\t  :END:\n- #+BEGIN_QUOTE\n  别人说过的一句话。\n  #+END_QUOTE\n")),
        ("yuque.md", format!("<a name=\"x\"></a>\n<font style=\"color:red\">{FIRST}</font>\n\n:::info\n{SECOND}\n:::\n")),
        ("post.mdx", format!("import {{\n  Note,\n}} from \"./note\";\n\n{FIRST}\n\n<Note kind=\"tip\">\n{SECOND}\n</Note>\n")),
        ("鱼缸_0123456789abcdef0123456789abcdef.md", format!("{FIRST}\n\n{SECOND}\n")),
        ("weread.md", format!("---\ndoc_type: weread-highlights-reviews\n---\n# 高亮划线\n## 第一章 水\n> 📌 书里的一句话。\n- 💭 {FIRST} - ⏱ 2025-06-02\n\n## 书评 No.1\n{SECOND} ^1234-abcd\n⏱ 2025-06-02\n")),
        ("copied.txt", format!("《水》\n\n◆ 书里的一句话。\n\n◆ 2025/06/02发表想法\n\n{FIRST}\n\n原文：书里的又一句话。\n\n◆ 2025/06/03发表想法\n\n{SECOND}\n\n-- 来自微信读书\n")),
        ("kindle.txt", [("标注", "书里的一句话。"), ("笔记", FIRST), ("笔记", SECOND)].map(|(kind, it)| format!("水 (某作者)\n- 您在位置 #12 的{kind} | 添加于 2025年6月2日\n\n{it}\n==========\n")).concat()),
        ("flomo.html", format!("<html><body><div class=\"name\">某个用户的笔记</div>{}</body></html>", [FIRST, SECOND].map(|it| format!("<div class=\"memo\"><div class=\"time\">2025-06-02 09:00:00</div><div class=\"content\"><p>{it}</p><p>#养鱼</p></div></div>")).concat())),
        ("saved.html", format!("<!doctype html><nav>首页和归档</nav><article><p>{FIRST}<blockquote>别人的话。</blockquote><p>{SECOND}</article><div id=\"comments\"><article>写得真好呀！</article></div>")),
    ] {
        home.write(name, text);
        assert_eq!(home.own_words(name), [FIRST, SECOND], "{name}");
    }
}

#[test]
fn a_folder_says_what_it_passed_over_and_why() {
    let home = Home::new();
    for (day, own) in [FIRST, SECOND, "水草又长高了一截，该剪了。"].iter().enumerate()
    {
        home.write(
            &format!("vault/{day}.md"),
            format!("## 今日三省吾身\n\n{own}\n\n欢迎关注我的公众号哦！\n"),
        );
    }
    home.write("vault/clip.md", "---\ntags: [clippings]\n---\n别人的一篇文章，写得很长。\n");
    home.write("vault/图.excalidraw.md", "图里的几个字。\n");
    home.write("vault/a.png", "");
    assert_eq!(home.own_words("vault"), [FIRST, SECOND, "水草又长高了一截，该剪了。"]);
    for command in ["try vault", "learn --dry-run vault", "learn vault"] {
        let said = home.run(command).ok();
        assert!(
            ["网页剪藏 1", "绘图 1", "模板和页脚 3", ".png 1"].iter().all(|it| said.contains(it)),
            "{said}"
        );
    }
}

#[test]
fn drafts_of_one_text_are_no_template() {
    let home = Home::new();
    let essay = String::from_iter((0..30).map(|n| format!("第 {n} 天，{FIRST}{SECOND}\n\n")));
    (0..3).for_each(|n| {
        home.write(&format!("drafts/v{n}.md"), format!("{essay}这是第 {n} 稿的结尾。\n"))
    });
    assert_eq!(home.json("learn drafts")["learned"], 33);
}

#[test]
fn a_named_encoding_leaves_utf8_files_alone() {
    let home = Home::new();
    home.write("both/a.txt", encoding_rs::GBK.encode(FIRST).0);
    home.write("both/b.txt", SECOND);
    assert_eq!(home.own_words("both --encoding gbk"), [FIRST, SECOND]);
}

#[test]
fn check_finds_the_same_words_through_markup() {
    let home = Home::new();
    for (name, text, found) in [
        (
            "a.md",
            "<font color=\"red\">技术赋能</font>团队，见 [[赋能与闭环]] 和 ![[至关重要.png]]。",
            "赋能",
        ),
        (
            "b.md",
            "It\u{A0}is\u{A0}worth\u{A0}noting\u{A0}that fish swim.",
            "It\u{A0}is\u{A0}worth\u{A0}noting",
        ),
    ] {
        home.write(name, text);
        let checked = home.json(&format!("check {name}"));
        let words = checked["findings"].as_array().unwrap().iter().map(|it| {
            let [start, end] = ["start", "end"].map(|key| it[key].as_u64().unwrap() as usize);
            String::from_iter(text.chars().take(end).skip(start))
        });
        assert_eq!(Vec::from_iter(words), [found]);
    }
    home.write("c.html", "<html><p>技术赋能团队。</p></html>");
    assert_eq!(home.json("check c.html")["findings"][0]["rule"], "cliche:zh.funeng");
    assert_eq!(home.run("check --fix --write c.html").status, Some(1));
}
