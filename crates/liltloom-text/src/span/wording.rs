//! How much a line reads like a sentence, and like the user speaking.

use super::lexicon::{Lexicon, head};
use crate::script::is_han;

/// English function words that programming languages have not borrowed.
static GRAMMAR: Lexicon = Lexicon::new(
    "the|an|to|of|it|that|you|your|we|my|me|be|are|was|were|been|have|has|had|but|so|can|could|would|\
     should|will|what|why|how|which|there|they|he|she|at|about|just|really|very|than|too|also|does|\
     did|because|some|these|those|its|our|their|still|only|into|seems|works|here|now",
);
/// Function words that count only beside one from the list above, or in a line without symbols.
static SHARED_WITH_CODE: Lexicon =
    Lexicon::new("i|a|is|in|and|or|not|for|if|this|with|on|as|from|when|then|do|all|by");
static SPEAKING: Lexicon = Lexicon::new(
    "i|my|me|we|our|im|why|what|how|any|anyone|idea|ideas|help|please|pls|plz|thanks|thx|fix|explain|\
     thoughts|wtf|ugh|hmm|lol|weird|tbh|imo|idk|btw|ok|so|but|looks|seems|smells|again|still|same|\
     this|that's|it's|?|？|我|咱|你|吗|嗎|呢|吧|啊|呀|咋|啥|怎么|怎麼|为什么|為什麼|帮|幫|请|請",
);
static ASKING: Lexicon = Lexicon::new(
    "帮我|幫我|帮忙|幫忙|你觉得|你覺得|你看|你说|你說|我觉得|我覺得|我感觉|我感覺|我该|我該|我想|我不|我看|我有点|我要|\
     怎么回|怎麼回|怎么办|怎麼辦|啥意思|什么意思|什麼意思|能不能|这段|這段|这话|這話|上面|上述|以上内容|语气|語氣|别太|別太|\
     靠谱|是不是|感觉|感覺|太官|太长|太長|看着|读着|翻译|翻譯|总结一下|改得|改成|人话|\
     what do you think|thoughts|how do i|how should i|should i|can you make|can you help|help me|\
     i think|i don't|i dont|i'm not sure|not sure|i want|i need|i hate|i feel|is this|is that|is it|does this|\
     does that|make it|keep it|the above|too long|too formal|sounds|tbh|imo|idk|lol|meh|ugh|wdyt|honestly|\
     what does|what should|any idea|any ideas",
);
static OTHER_LATIN: Lexicon = Lexicon::new(
    "el|los|las|que|una|por|para|con|del|les|des|une|est|pas|pour|avec|dans|vous|je|und|der|das|ist|\
     nicht|ich|ein|eine|mit|che|della|sono|uma|com|yang|dan|untuk|het|een|nie|jest|bir",
);

/// Counts over a line, leaving out its string literals, inline code and trailing comment.
#[derive(Default)]
pub(super) struct Wording {
    pub(super) han: usize,
    /// Everything between spaces.
    pub(super) tokens: usize,
    /// Tokens that are only letters, with punctuation around them.
    pub(super) words: usize,
    pub(super) grammar: usize,
    pub(super) shared_grammar: usize,
    /// Calls, operators, brackets and identifiers.
    pub(super) symbols: usize,
}

impl Wording {
    pub(super) fn of(statement: &str) -> Self {
        let mut wording =
            Self { han: statement.chars().filter(|&c| is_han(c)).count(), ..Self::default() };
        for token in statement
            .split(|c: char| c.is_whitespace() || !c.is_ascii() && c != '’')
            .filter(|token| !token.is_empty())
        {
            let word = token
                .trim_start_matches(['(', '*', '_'])
                .trim_end_matches(['.', ',', '!', '?', ':', ';', ')', '*', '_']);
            wording.tokens += 1;
            if word.starts_with(char::is_alphabetic)
                && word.chars().all(|c| c.is_alphabetic() || "'’-".contains(c))
            {
                wording.words += 1;
                wording.grammar +=
                    usize::from(GRAMMAR.has(word) || word == "I" || word.contains(['\'', '’']));
                wording.shared_grammar += usize::from(SHARED_WITH_CODE.has(word));
            } else if word.contains(['=', '(', '{', '}', '[', '_', '<', '\\', '|'])
                || word.contains("::")
                || word.contains("->")
            {
                wording.symbols += 1;
            }
        }
        wording
    }

    pub(super) fn is_chinese(&self) -> bool {
        self.han >= 4 || (self.han >= 2 && self.symbols == 0)
    }

    pub(super) fn is_sentence(&self) -> bool {
        let function_words = self.grammar + self.shared_grammar;
        self.is_chinese()
            || (self.grammar >= 1 && function_words >= 2 && self.words * 10 >= self.tokens * 6)
            || (function_words >= 1
                && self.words >= 4
                && self.words == self.tokens
                && self.grammar >= 1)
    }
}

/// The start of a line with its literals emptied and its trailing comment removed.
pub(super) fn statement(body: &str) -> String {
    let mut rest = head(body, 400);
    let mut kept = String::with_capacity(rest.len());
    while let Some(at) = rest.find(['"', '\'', '`', '/', '#']) {
        let (before, mark, after) = (&rest[..at], char::from(rest.as_bytes()[at]), &rest[at + 1..]);
        kept.push_str(before);
        let after_code = (kept.ends_with([' ', '\t', ';']))
            && kept.is_ascii()
            && kept.contains(['=', ';', '(', '{', ':', ',', '-']);
        if after_code
            && (mark == '/' && after.starts_with(['/', '*'])
                || mark == '#' && after.starts_with(' '))
        {
            return kept.trim_end().to_owned();
        }
        let apostrophe = mark == '\'' && kept.ends_with(|c: char| c.is_ascii_alphanumeric());
        kept.push(mark);
        rest = after;
        if !matches!(mark, '/' | '#')
            && !apostrophe
            && let Some(end) = after.find(mark)
        {
            kept.push(mark);
            rest = &after[end + 1..];
        }
    }
    kept + rest
}

/// Whether a person is talking: programs do not say "I", or ask.
pub(super) fn is_speaking(text: &str) -> bool {
    SPEAKING.occurs_in(head(text, 400))
}

/// Whether a short line after pasted material turns to the assistant about it.
pub(super) fn is_remark(body: &str) -> bool {
    body.len() <= 240 && ASKING.occurs_in(body)
}

/// Spanish, German, Vietnamese and others share English's letters, but not its function words.
pub(super) fn is_other_latin_language(prose: &str) -> bool {
    let sample = head(prose, 400);
    let accented = sample.chars().filter(|c| matches!(c, 'À'..='ɏ' | 'Ḁ'..='ỹ')).count();
    let foreign = OTHER_LATIN.count(sample) + accented / 2;
    foreign >= 3 && foreign > 2 * GRAMMAR.count(sample) + SHARED_WITH_CODE.count(sample)
}
