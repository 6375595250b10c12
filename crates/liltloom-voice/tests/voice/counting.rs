use liltloom_text::script::{Writing, writing_of};
use liltloom_voice::Counter;

#[track_caller]
fn assert_seen(text: &str, expected: &[(&str, u64)]) {
    let counts = crate::count(writing_of(text).unwrap_or(Writing::En), [text]);
    for &(name, times) in expected {
        let counter = Counter::named(name).unwrap_or_else(|| panic!("no counter {name}"));
        let found = counts.entries().iter().find(|count| count.counter == counter);
        assert_eq!(found.map_or(0, |count| count.seen), times, "{name} in {text}");
    }
}

#[test]
fn a_word_inside_a_content_word_is_not_counted() {
    let hidden = ["zh.word.吧", "zh.word.哈", "zh.word.将", "zh.word.故", "zh.word.别"]
        .map(|name| (name, 0));
    assert_seen("将军在哈尔滨的别墅讲故事，然后去了酒吧", &hidden);
    assert_seen("别等了，走吧", &[("zh.word.别", 1), ("zh.ends-sentence.吧", 1)]);
    assert_seen("What kind of cake? It's kind of dry.", &[("en.word.kind of", 1)]);
}

#[test]
fn both_scripts_count_as_the_same_word() {
    assert_seen(
        "其實這樣也不錯，其实",
        &[("zh.word.其实", 2), ("zh.word.这样", 1), ("script.traditional", 4)],
    );
}

#[test]
fn stretched_words_count_once() {
    assert_seen(
        "哈哈哈哈哈哈哈 emmmmm 行",
        &[("zh.word.哈哈哈", 1), ("zh.word.哈", 0), ("zh.word.emm", 1)],
    );
}

#[test]
fn a_phrase_is_also_its_words() {
    assert_seen(
        "I think it’s fine",
        &[("en.word.i think", 1), ("en.word.i", 1), ("en.word.it's", 1)],
    );
}

#[test]
fn only_real_stops_end_sentences() {
    assert_seen(
        "Use v1.2 of node.js, e.g. on .NET at 10:30. Done.",
        &[("sentences", 2), ("mark.colon", 0)],
    );
    assert_seen("running late.but on my way", &[("sentences", 2), ("spacing.stop.tight", 1)]);
    assert_seen(
        "好。。。走吧！！",
        &[("mark.period", 0), ("mark.ellipsis.。。。", 1), ("mark.exclamation", 1)],
    );
}

#[test]
fn marks_are_told_by_their_neighbours() {
    assert_seen("try --force -- or a well-known fix", &[("mark.dash", 1), ("mark.hyphen", 1)]);
    assert_seen("大概 3~5 天吧~", &[("mark.tilde", 1), ("ending.tilde", 1)]);
    assert_seen("fine :) see you XD", &[("mark.emoticon", 2), ("mark.colon", 0)]);
    assert_seen("好 👨‍👩‍👧 😂😂", &[("mark.emoji", 3), ("mark.emoji.😂", 2)]);
}

#[test]
fn a_hole_and_its_spacing_count_for_nothing() {
    assert_seen(
        "先跑 \u{FFFC} 再看 \u{FFFC}",
        &[
            ("units", 4),
            ("spacing.han-gap", 0),
            ("spacing.latin", 0),
            ("endings", 0),
            ("clauses", 1),
        ],
    );
    assert_seen(
        "\u{FFFC} is broken , see \u{FFFC} .",
        &[("case.initials", 0), ("spacing.mark.spaced", 1)],
    );
}

#[test]
fn markdown_layout_is_counted_apart_from_prose() {
    assert_seen(
        "# Plan\n\nTwo **big** steps:\n- cut\n- paste\n\n3.14 is no item.",
        &[
            ("layout.headings", 1),
            ("layout.lists", 1),
            ("layout.list-items", 2),
            ("mark.bold", 1),
            ("paragraphs", 2),
            ("mark.dash", 0),
        ],
    );
}

#[test]
fn a_wrapped_line_goes_on() {
    let text =
        "This sentence was wrapped by an editor that is set to sixty or so\ncolumns, and goes on.";
    assert_seen(text, &[("sentences", 1), ("layout.broken-lines", 0)]);
    assert_seen("到了\n你在哪", &[("sentences", 2), ("layout.broken-lines", 1)]);
}
