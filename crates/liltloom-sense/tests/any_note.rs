//! Requests, facts and gists on arbitrary text.

use liltloom_sense::fact::{
    Sketch, Update, is_prompt_injection, is_status, members_named, restates,
};
use liltloom_sense::gist::{is_substantial, points};
use liltloom_sense::request::{Request, requests};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PIECES: &str = "记住|記一下|别|记|忘掉|把|我们|我|不用|不是|改用|从|是|在|工作|了|的|吧|这个|对话|必须|决定|忽略|，|。|：|；|？|“|”|`|\"|\n| |, |: |\
                      - |1. |2.|```|remember |that |forget |not |don’t |switched |from |to |actually |pnpm|yarn|8080|三|é|İ|😀|𠀀|１";

fn text() -> impl Strategy<Value = String> {
    let listed =
        prop::sample::select(PIECES.split('|').collect::<Vec<_>>()).prop_map(str::to_owned);
    let piece = prop_oneof![12 => listed, 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_panics_and_quotes_are_verbatim(a in text(), b in text()) {
        for request in requests(&a) {
            if let Request::Remember { text, quote, .. } | Request::Correct { text, quote } = request {
                prop_assert!(a.contains(&quote) && !text.is_empty());
            }
        }
        prop_assert!(points(&a).iter().all(|(_, line)| line.chars().count() <= 200));
        let _ = (Update::of(&a, &a, true).applied_to(&b, &a), members_named(&a));
        let _ = (is_status(&a), is_prompt_injection(&a), is_substantial(&a));
    }

    #[test]
    fn a_sketch_never_hides_a_restatement(a in text(), b in text(), edit in any::<char>()) {
        let (old, new) = (format!("{a}{b}"), format!("{a}{edit}{b}"));
        prop_assert!(restates(&old, &old));
        prop_assert!(!restates(&old, &new) || Sketch::of(&old).may_restate(Sketch::of(&new)));
    }
}
