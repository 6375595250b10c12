//! A draft that the user wrote, inside a prompt about it: “这是我写的邮件，帮我看看：…”.

use super::lexicon::{Lexicon, head};
use super::wording::is_remark;

static CLAIMS: Lexicon = Lexicon::new(
    "我写的|我寫的|自己写|自己寫|我刚写|我剛寫|我的草稿|我的初稿|我写了|我寫了|我起草|\
     i wrote|i've written|i have written|my draft|i drafted|i've drafted",
);
/// What follows these is about a program, and no draft of prose.
static PROGRAMS: Lexicon = Lexicon::new(
    "代码|代碼|函数|函數|脚本|腳本|程序|程式|提示词|提示詞|code|function|script|program|query|test|tests|prompt",
);

const MAX_INTRODUCTION_BYTES: usize = 240;
const MIN_DRAFT_BYTES: usize = 90;

/// The words that introduce the draft, and the draft without a closing remark to the model.
pub fn own_draft(prose: &str) -> Option<(&str, &str)> {
    let start = head(prose, MAX_INTRODUCTION_BYTES);
    let claimed = CLAIMS.find_all(start).next()?.end;
    let (offset, mark) = start[claimed..].match_indices(['：', ':', '\n']).next()?;
    let (introduction, rest) = prose.split_at(claimed + offset + mark.len());
    let draft = match rest.trim().rsplit_once("\n\n") {
        Some((draft, last)) if is_remark(last.trim()) => draft.trim_end(),
        _ => rest.trim(),
    };
    (draft.len() >= MIN_DRAFT_BYTES && !PROGRAMS.occurs_in(introduction))
        .then_some((introduction, draft))
}
