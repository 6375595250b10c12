use liltloom_draft::{Ban, Place, banned};

/// `^` marks an opening, `$` an ending, and `>` leads to the substitute.
fn described(rule: &str) -> String {
    let describe = |ban: Ban| {
        let (open, end) = match ban.place {
            Place::Anywhere => ("", ""),
            Place::Opening => ("^", ""),
            Place::Ending => ("", "$"),
        };
        let instead = ban.instead.map(|word| format!(">{word}")).unwrap_or_default();
        format!("{open}{}{end}{instead}", ban.text)
    };
    banned(rule).into_iter().map(describe).collect::<Vec<_>>().join("|")
}

fn assert_all(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(rule, expected)| (rule, described(rule), expected));
    let wrong: Vec<_> = found.filter(|case| case.1 != case.2).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn found<'a>(rule: &str, draft: &'a str) -> Vec<&'a str> {
    banned(rule).iter().flat_map(|ban| ban.find(draft)).map(|span| &draft[span]).collect()
}

#[test]
fn chinese_rules() {
    assert_all(&[
        ("不要用“赋能”“抓手”。", "赋能|抓手"),
        ("别说赋能", "赋能"),
        ("別說賦能、抓手和閉環", "賦能|抓手|閉環"),
        ("用「比如」，不用「例如」", "例如>比如"),
        ("不用「例如」，用「比如」", "例如>比如"),
        ("用比如不用例如", "例如>比如"),
        ("用“我们”代替“笔者”", "笔者>我们"),
        ("把“进行”改成“做”，把“诸多”改成“很多”", "进行>做|诸多>很多"),
        ("禁用词：对标，打法，心智", "对标|打法|心智"),
        ("“亲”“宝子”，这些词都不要用", "亲|宝子"),
        ("拉齐这个词不要用", "拉齐"),
        ("避免使用“其实”之类的词", "其实"),
        ("不要用黑话，比如“颗粒度”", "颗粒度"),
        ("不要以“首先”开头", "^首先"),
        ("结尾别写“谢谢大家”", "谢谢大家$"),
        ("不要用“不是……而是……”句式", "不是……而是"),
        ("转折常用「不过」（约每 300 字一次），不用「然而」。", "然而>不过"),
        ("少用“非常”", "非常"),
        ("称呼对方用“你”，不要用“您”", "您>你"),
        ("不要出现“小编”", "小编"),
    ]);
}

#[test]
fn english_rules() {
    assert_all(&[
        ("Never open with \"I hope this finds you well\".", "^I hope this finds you well"),
        ("avoid leverage, synergy", "leverage|synergy"),
        ("Avoid circle back, touch base, and deep dive.", "circle back|touch base|deep dive"),
        ("Say \"use\", not \"utilize\".", "utilize>use"),
        ("Use 'help' instead of 'empower'", "empower>help"),
        ("Instead of “purchase”, write “buy”.", "purchase>buy"),
        ("Replace utilize with use", "utilize>use"),
        ("Prefer \"start\" to \"commence\".", "commence>start"),
        ("Don't use the word moist", "moist"),
        ("Don't sign off with \"Best,\"", "Best$"),
        ("No buzzwords like \"paradigm\" or \"ideate\"", "paradigm|ideate"),
        ("\"Delve\" and \"tapestry\" are banned.", "Delve|tapestry"),
        ("Never say 'it's fine'", "it's fine"),
        ("Don't use very or really.", "very|really"),
        ("Never use \"—\".", "—"),
    ]);
}

#[test]
fn recommendations_and_descriptions_ban_nothing() {
    let rules = [
        "多用「其实」",
        "不要省略“请”",
        "不妨用“咱们”",
        "特别喜欢用“折腾”",
        "别太正式，开头说“嗨”就好",
        "不要用感叹号",
        "不要写得太长",
        "不用列表，写成连贯的话。",
        "避免使用生僻的词",
        "别忘了说“谢谢”",
        "Sign off with \"Cheers\".",
        "Don't forget to say \"thanks\".",
        "Don't be stiff; say \"hi\".",
        "Avoid long sentences and passive voice.",
        "Don't write like a robot.",
        "Never use emoji.",
        "Don't be afraid to use \"I\".",
        "Say \"sorry\" when it is due. Don't say \"sorry\" twice.",
    ];
    assert_all(&rules.map(|rule| (rule, "")));
}

#[test]
fn finding_ignores_case_and_script_and_keeps_to_whole_words() {
    assert_eq!(found("avoid cat", "Cat, concatenate, cats, 的cat。"), ["Cat", "cat"]);
    assert_eq!(found("别说“鸡汤”", "這碗雞湯，那碗鸡汤"), ["雞湯", "鸡汤"]);
    assert_eq!(found("別說「雞湯」", "鸡汤"), ["鸡汤"]);
    assert_eq!(found("Never say \"it's fine\"", "It’s\nfine."), ["It’s\nfine"]);
    assert_eq!(found("不用“不是…而是”", "不是快，而是稳。不是他。而是你。"), ["不是快，而是"]);
    assert_eq!(found("不用“……”", "嗯……好"), ["……"]);
}

#[test]
fn a_place_looks_past_greetings_and_signatures() {
    let mail = "Hi Sam,\n\nHope all is well. The draft is ready, and I hope all is well there.\n\nBest,\nAl";
    assert_eq!(found("Never open with \"hope all is well\"", mail), ["Hope all is well"]);
    assert_eq!(found("Don't sign off with \"best\"", mail), ["Best"]);
    assert!(found("Don't end with \"Sam\"", mail).is_empty());
    assert_eq!(
        found("Don't start sentences with \"so\"", "It is so late. So we go. So be it."),
        ["So", "So"]
    );
}
