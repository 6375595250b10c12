//! Cutting files into passages.

use liltloom_text::document::{Markup, passages};

const POST: &str = "---
title: 搬家
tags: [生活]
---

## 起因

房东要卖房，我只好
另找**住处**，见[这篇](https://example.com/a)[^1]。![图](a.png)

> 别人的话

```sh
ls

pwd
```

| a | b |
|---|---|
| 1 | 2 |

<div>广告</div>

{% highlight c %}
int x;
{% endhighlight %}

1. 打包
   - 书最多
2. 叫车

It took
all `day`{{ page.note }}.

[^1]: 脚注

[ref]: https://example.com
";

#[test]
fn markdown_keeps_only_the_writers_prose() {
    assert_eq!(
        passages(POST, Markup::Markdown),
        [
            "# 起因\n房东要卖房，我只好另找**住处**，见这篇。",
            "1. 打包\n  - 书最多\n2. 叫车",
            "It took all `day`."
        ]
    );
}

#[test]
fn front_matter_goes_in_each_dialect() {
    for front in
        ["+++\ntitle = \"a\"\n+++\n", "title: a\ntags:\n- b\n---\n", "---\ntitle: a\n...\n"]
    {
        assert_eq!(passages(&format!("{front}正文。"), Markup::Markdown), ["正文。"], "{front}");
    }
    assert_eq!(passages("---\n\n开头。\n\n---\n\n结尾。", Markup::Markdown), ["开头。", "结尾。"]);
}

const LETTER: &str = "I meant to write last week, but the boiler broke and the
man who came to mend it stayed for most of two days.

Love,
me

```
not prose

at all
```

- eggs
- milk
";

#[test]
fn plain_paragraphs_are_parted_by_blank_lines() {
    assert_eq!(
        passages(LETTER, Markup::Plain),
        [
            "I meant to write last week, but the boiler broke and the man who came to mend it stayed for most of two days.",
            "Love,\nme",
            "- eggs\n- milk"
        ]
    );
}

#[test]
fn a_file_of_single_lines_gives_a_passage_for_each() {
    assert_eq!(
        passages("到了没\n我在门口\n快点呀～", Markup::Plain),
        ["到了没", "我在门口", "快点呀～"]
    );
    assert_eq!(
        passages("题目\n\n　　第一段。\n　　第二段。", Markup::Plain),
        ["题目", "第一段。", "第二段。"]
    );
    assert_eq!(passages("先看\n```\n不算\n```\n再说", Markup::Plain), ["先看", "再说"]);
}

#[test]
fn line_endings_and_stray_space_change_nothing() {
    for (text, markup) in
        [(POST, Markup::Markdown), (LETTER, Markup::Plain), ("到了没\n我在门口\n", Markup::Plain)]
    {
        for untidy in [
            format!("\u{FEFF}{}", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            text.replace('\n', "  \n"),
            format!("\n\n{}\n\n", text.replace("\n\n", "\n\n\n\n")),
        ] {
            assert_eq!(passages(&untidy, markup), passages(text, markup), "{untidy:?}");
        }
    }
}
