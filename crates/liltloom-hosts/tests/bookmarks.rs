//! A second run reads only what is new.

mod common;

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use common::{claude, lines, skipped, zstd};
use liltloom_hosts::read::{self, Bookmark, Options, Report, Sink, Typed};
use serde_json::json;

#[derive(Default)]
struct Run {
    texts: Vec<String>,
    bytes: u64,
    stop_after: usize,
}

impl Sink for Run {
    fn message(&mut self, typed: Typed) -> ControlFlow<()> {
        self.texts.push(typed.text);
        if self.texts.len() == self.stop_after {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn advance(&mut self, bytes: u64) {
        self.bytes += bytes;
    }
}

fn run(path: &Path, earlier: Option<&Report>, stop_after: usize) -> (Vec<String>, Report) {
    let stored = earlier.map(|report| report.bookmark.as_ref().unwrap().to_bytes());
    let since = stored.map(|bytes| Bookmark::from_bytes(&bytes).unwrap());
    let mut run = Run { stop_after, ..Run::default() };
    let report = read::file(path, &Options::default(), since.as_ref(), &mut run).unwrap();
    assert!(stop_after > 0 || run.bytes == fs::metadata(path).unwrap().len());
    (run.texts, report)
}

#[test]
fn only_appended_lines_are_read_again() {
    let padded = |text: &str| {
        lines(&[claude(text), json!({"type": "assistant", "filler": "x".repeat(1 << 20)})])
    };
    type Form<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Form; 4] = [
        &|text| lines(&[claude(text)]).into_bytes(),
        &|text| padded(text).into_bytes(),
        &|text| zstd(&lines(&[claude(text)])),
        &|text| lines(&[json!({"text": text})]).into_bytes(),
    ];
    for form in forms {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, [form("一"), form("二")].concat()).unwrap();
        let (_, first) = run(file.path(), None, 0);
        let (texts, second) = run(file.path(), Some(&first), 0);
        assert_eq!((texts.len(), second.unchanged, &second.warning), (0, true, &None));
        fs::write(&file, [form("一"), form("二"), form("三")].concat()).unwrap();
        let (texts, third) = run(file.path(), Some(&second), 0);
        assert_eq!(texts, ["三"]);
        fs::write(&file, [form("改"), form("二"), form("三"), form("四")].concat()).unwrap();
        assert_eq!(run(file.path(), Some(&third), 0).0, ["改", "二", "三", "四"]);
    }
}

#[test]
fn a_line_torn_anywhere_is_read_once_it_is_whole() {
    let (first, whole) = (lines(&[claude("一")]), lines(&[claude("一"), claude("二")]));
    let file = tempfile::NamedTempFile::new().unwrap();
    for cut in first.len() + 1..whole.len() - 1 {
        fs::write(&file, &whole.as_bytes()[..cut]).unwrap();
        let (_, torn) = run(file.path(), None, 0);
        assert_eq!(skipped(&torn), [("damaged", 1)]);
        fs::write(&file, &whole).unwrap();
        assert_eq!(run(file.path(), Some(&torn), 0).0, ["二"]);
    }
}

#[test]
fn a_stopped_run_goes_on_at_the_message_that_stopped_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, lines(&["一", "二", "三"].map(claude))).unwrap();
    let (texts, stopped) = run(file.path(), None, 2);
    assert_eq!(texts, ["一", "二"]);
    assert_eq!(run(file.path(), Some(&stopped), 0).0, ["二", "三"]);
}

#[test]
fn what_the_header_said_holds_after_a_bookmark() {
    let event = json!({"type": "event_msg", "payload": {"type": "user_message", "message": "一"}});
    let input = json!({"type": "response_item", "payload": {"type": "message", "role": "user", "content": "注入的"}});
    for (source, expected) in [("exec", 0), ("cli", 1)] {
        let start =
            lines(&[json!({"type": "session_meta", "payload": {"source": source}}), event.clone()]);
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, &start).unwrap();
        let (_, first) = run(file.path(), None, 0);
        for (appended, expected) in [(&event, expected), (&input, 0)] {
            fs::write(&file, format!("{start}{appended}\n")).unwrap();
            assert_eq!(run(file.path(), Some(&first), 0).0.len(), expected, "{source}");
        }
    }
}
