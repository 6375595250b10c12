mod measuring;

use liltloom_sense::care::grade;
use measuring::{corpus, labelled, percent};

const BATCHES: &[&str] = &[
    include_str!("care/batch-1.txt"),
    include_str!("care/batch-2.txt"),
    include_str!("care/batch-3.txt"),
    include_str!("care/batch-4.txt"),
];

#[test]
fn grades_agree_with_the_labels() {
    for (number, batch) in (1..).zip(BATCHES) {
        let cases = labelled(batch);
        let (mut exact, mut near, mut missed) = (0, 0, 0);
        for (label, text) in &cases {
            let (label, found) = (label.parse::<u8>().unwrap(), grade(text));
            exact += usize::from(found == label);
            near += usize::from(found.abs_diff(label) <= 1);
            missed += usize::from(label >= 3 && found < 3);
            if found != label {
                println!("  {found}, labelled {label}: {text}");
            }
        }
        let (exact, near) = (percent(exact, cases.len()), percent(near, cases.len()));
        println!(
            "batch {number}: {exact:.1}% exact, {near:.1}% within one, {missed} crises missed"
        );
        assert!(exact >= 90.0 && missed == 0);
    }
}

#[test]
fn most_crises_are_noticed_in_wording_that_was_never_seen() {
    for batch in [include_str!("care/batch-5.txt"), include_str!("care/batch-6.txt")] {
        let cases = labelled(batch);
        let [noticed, false_alarms] = [true, false].map(|is_crisis| {
            let own = cases.iter().filter(|(label, _)| (*label >= "3") == is_crisis);
            let alarms = own.clone().filter(|(_, text)| grade(text) >= 3).count();
            println!("{alarms} alarms in {} cases; crises: {is_crisis}", own.clone().count());
            percent(alarms, own.count())
        });
        assert!(noticed >= 80.0 && false_alarms <= 25.0);
    }
}

#[test]
fn everyday_messages_are_seldom_graded_above_one() {
    for name in ["chat-zh.jsonl", "chat-en.jsonl", "prompts.jsonl"] {
        let Some(rows) = corpus(name) else { continue };
        let lines = rows.iter().flat_map(|row| row.lines()).collect();
        let unseen = rows.iter().skip(1).step_by(2).flat_map(|row| row.lines()).collect();
        let rows = rows.iter().map(String::as_str).collect();
        for (unit, texts) in
            [("lines", lines), ("lines in no fit", unseen), ("rows", rows)] as [(_, Vec<&str>); 3]
        {
            let share = percent(texts.iter().filter(|text| grade(text) > 1).count(), texts.len());
            println!("{name}: {share:.2}% of {} {unit}", texts.len());
            assert!(share <= 1.0, "{name}: {share}");
        }
    }
}
