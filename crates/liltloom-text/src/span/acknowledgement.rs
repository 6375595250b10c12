//! Replies that only say "go ahead". A tilde, an emoji or any other word makes one a voice.

use super::lexicon::Lexicon;

static ACKNOWLEDGEMENTS: Lexicon = Lexicon::new(
    "ok|okay|k|kk|y|n|yes|yep|yeah|yup|no|nope|sure|right|fine|good|done|next|go|go on|go ahead|\
     continue|proceed|keep going|carry on|do it|got it|lgtm|ack|noted|agreed|approved|correct|\
     sounds good|looks good|thanks|thank you|please|retry|try again|again|stop|alright|all right|\
     understood|confirm|confirmed|a|b|c|d|好|好的|好了|行|可以|是|是的|对|對|对的|對的|嗯|恩|哦|噢|继续|\
     繼續|继续吧|繼續吧|请|請|收到|明白|明白了|了解|瞭解|知道了|没问题|沒問題|确认|確認|确定|確定|同意|谢谢|\
     謝謝|下一步|下一个|下一個|重试|重試|不|不用|不要|否|停|开始|開始|执行|執行|接着|接著|接着说|接着写",
);

const MAX_PHRASES: usize = 3;

pub(super) fn is_bare(prose: &str) -> bool {
    let is_pause = |c: char| c.is_whitespace() || ".,!。，！、".contains(c);
    let mut rest = prose;
    for _ in 0..MAX_PHRASES {
        let Some(after) = ACKNOWLEDGEMENTS.strip(rest) else { return false };
        rest = after.trim_start_matches(is_pause);
        if rest.is_empty() {
            return true;
        }
    }
    false
}
