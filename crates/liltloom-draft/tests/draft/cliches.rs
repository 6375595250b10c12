use std::collections::HashSet;

use liltloom_draft::{CUES, cliches, cue_name, cues_in};
use liltloom_voice::Locale;

fn spans(text: &str) -> Vec<&str> {
    cliches(text, Locale::En).into_iter().map(|cliche| &text[cliche.span]).collect()
}

#[test]
fn words_frames_openers_and_closers_are_found() {
    let text = "当然可以！它不仅是工具，更是伙伴，能为团队赋能。希望这些对你有帮助！";
    assert_eq!(spans(text), ["当然可以！", "不仅是工具，更是", "赋能", "希望这些对你有帮助"]);
    assert_eq!(spans("綜上所述，這一步至關重要。"), ["綜上所述", "至關重要"]);
    let text = "Great question! It’s worth noting that we delved into it. I hope this helps.";
    assert_eq!(spans(text), ["Great question", "It’s worth noting", "delved", "I hope this helps"]);
}

#[test]
fn lookalikes_are_left_alone() {
    for text in [
        "他不仅来了。更是早到。",
        "随着人流往前走。",
        "She asked a great question.",
        "Ms Delver is a foster parent.",
    ] {
        assert!(spans(text).is_empty(), "{text}");
    }
}

#[test]
fn the_fix_is_in_the_locale_and_its_word_in_the_script_of_the_text() {
    let message = |text, locale| cliches(text, locale).remove(0).message;
    assert_eq!(message("为团队赋能", Locale::Zh), "「赋能」是模型爱用的说法：换成「帮助」。");
    assert_eq!(message("為團隊賦能", Locale::En), "Models overuse “賦能”: try “幫助”.");
}

#[test]
fn cues_are_the_ids_of_the_cliches() {
    let text = "We delve into a vibrant tapestry, then delve again.";
    let found = cliches(text, Locale::En);
    assert_eq!(
        found.iter().map(|it| it.cue).collect::<Vec<_>>(),
        ["delve", "vibrant", "tapestry", "delve"]
    );
    assert!(cues_in(text).eq(found.iter().map(|it| it.id)));
}

#[test]
fn names_are_unique() {
    let names: HashSet<&str> = CUES.filter_map(cue_name).collect();
    assert_eq!(names.len(), CUES.len());
    assert_eq!(cue_name(CUES.end), None);
}
