//! "去掉 AI 味": a request to rewrite a draft as its user would, which never names their style.

use super::own_words::{Piece, own_words};

const TONE: &str = "ai味 ai腔 ai感 机器味 机器腔 人机感 人机味";
const REMOVE: &str = "去 除 降 减 減 少 洗 改掉 别有 别带 别那么 别这么 不要有 不要带 不要那么";
const ENGLISH: &str = "humanizeit humanizethis humanizemy humaniseit humanisethis \
    lesslikeai lesslikeanai lesslikechatgpt lessai-sounding de-aithis de-aiit";
/// Before it, these make the clause a question, a report or a refusal.
const NO_ORDER: &str = "怎么 怎麼 怎样 如何 为什么 什么 不用 不必 无需 不需要 别去 不要去 已经 \
    how why what don't donot noneed";

pub(super) fn is_asked(message: &str) -> bool {
    let has_cue = message.contains(['味', '腔', '感'])
        || ["umani", "ess like", "ess AI", "e-AI", "e-ai"].iter().any(|it| message.contains(it));
    let typed = |piece| match piece {
        Piece::Typed(text) => Some(text),
        _ => None,
    };
    // What follows a colon is the draft.
    has_cue
        && own_words(message).into_iter().filter_map(typed).any(|text| {
            let order = text.split([':', '：']).next().unwrap_or_default();
            order.split(['。', '！', '？', '.', '!', '?', '\n']).any(asks)
        })
}

fn asks(sentence: &str) -> bool {
    let sentence = String::from_iter(sentence.to_lowercase().split_whitespace());
    let has = |text: &str, words: &str| words.split_whitespace().any(|it| text.contains(it));
    let find = |words: &str| words.split_whitespace().find_map(|it| sentence.split_once(it));
    match (find(TONE), find(ENGLISH)) {
        (Some((before, after)), _) => {
            let near = &before[before.floor_char_boundary(before.len().saturating_sub(24))..];
            // 去 AI 味的提示词 is a subject.
            !has(&sentence, NO_ORDER)
                && !after.starts_with(['的', '是'])
                && (has(near, REMOVE) || has(after, "去掉 去一下 去去 改掉 改一下 改改 重写"))
        }
        (None, Some((before, _))) => !has(before, NO_ORDER),
        (None, None) => false,
    }
}
