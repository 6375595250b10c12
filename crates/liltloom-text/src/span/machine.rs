//! Blocks that an assistant probably wrote.
//!
//! No single sign decides: people write headings, lists and formal prose too.

use super::Reason;
use super::introduced::material_end;
use super::lexicon::{Lexicon, head, tail};
use super::line::{Line, drop_all, is_heading, list_item, paragraph_end};
use super::wording::is_remark;

static ASSENT: Lexicon = Lexicon::new(
    "certainly|absolutely|of course|sure|sure thing|当然可以|當然可以|当然|當然|好的|没问题|沒問題",
);
static OFFERS: Lexicon = Lexicon::new(
    "here's a|here is a|here's an|here is an|here are some|here are a few|here's the revised|here's your|here is the revised|\
     here's how|below is a|i'd be happy to|i'd be glad to|let's dive|let's break|let me break|let's explore|以下是|下面是|\
     为你|为您|為你|為您|我来帮你|我来帮您|让我们|讓我們",
);
static OPENERS: Lexicon = Lexicon::new(
    "great question|excellent question|that's a great question|what a great|you're absolutely right|as an ai|\
     as a large language model|i apologize for the confusion|这是一个很好的问题|这是一个非常好的问题|这是个很好的问题|\
     這是一個很好的問題|這是一個非常好的問題|你说得完全正确|作为一个ai|作为ai|作为一个人工智能|作为一个 ai|作为一个语言模型|作為一個ai|\
     非常抱歉给您带来",
);
static CLOSERS: Lexicon = Lexicon::new(
    "hope this helps|hope that helps|let me know if you'd like|let me know if you would like|let me know if you need|\
     let me know if you want|would you like me to|want me to|feel free to ask|feel free to adjust|if you'd like, i can|happy to elaborate|\
     希望对你有|希望对您有|希望對你有|希望對您有|希望这些|希望這些|希望以上|希望这能|希望这个回答|希望能帮到|希望能幫到|需要我帮|需要我幫|\
     需要我进一步|需要我為|需要我为|我可以帮你|我可以帮您|我可以进一步|我可以为|我可以再|随时告诉我|隨時告訴我|欢迎继续提问|随时提问|随时问我",
);
static CLICHES: Lexicon = Lexicon::new(
    "delve|delves|delving|tapestry|testament to|it's worth noting|it is worth noting|it's important to note|\
     it is important to note|in today's|fast-paced|ever-evolving|rapidly evolving|landscape|leverage|leveraging|seamless|seamlessly|\
     robust|crucial|pivotal|foster|fostering|empower|empowers|empowering|unlock|unlocking|harness|harnessing|holistic|\
     multifaceted|comprehensive|underscores|underscoring|navigate the|navigating the|embark|realm|cutting-edge|game-changer|\
     transformative|significantly enhance|moreover|furthermore|in conclusion|in summary|ultimately|actionable|streamline|\
     elevate|vibrant|invaluable|finds you well|greatly appreciated|paramount|embracing|\
     综上所述|綜上所述|总而言之|總而言之|总的来说|總的來說|值得注意的是|需要注意的是|至关重要|至關重要|不可或缺|在当今|在當今|快速发展的|\
     飞速发展|日新月异|赋能|賦能|助力|深入探讨|深入探討|全方位|多维度|显著提升|顯著提升|有效提升|扮演着|扮演著|发挥着|發揮著|坚实的基础|\
     坚实基础|奠定|新篇章|注入新|不仅是|不仅仅是|不僅是|更是|携手|让我们一起|让我们共同|通过以上|以下几个方面|以下幾個方面|可持续发展|\
     保驾护航|数字化时代|无缝|無縫|深远的影响|深远影响|重要的角色|与此同时|首先，|其次，|最后，|此外，|总之，",
);
/// What assistants leave out of their answers.
static LOOSE_TALK: Lexicon = Lexicon::new(
    "i|my|tbh|imo|idk|lol|gonna|kinda|meh|ugh|nope|我觉得|我覺得|我的|我得|我还|我先|我来|我这|我在|咱|吧|啦|嘛|呗|哈哈|啥|咋|挺|搞|。。|~|～",
);

const CONVICTION: usize = 4;

#[derive(Default, Clone, Copy)]
struct Signs {
    opener: usize,
    closer: bool,
    heading: bool,
    bold_lead: bool,
    item: bool,
    cliches: usize,
}

impl Signs {
    fn of(line: &Line, alone: bool) -> Self {
        if !line.is_open() {
            return Self::default();
        }
        let body = line.body;
        let start = head(body, 120);
        let offer = || OFFERS.occurs_in(start);
        let opener = match ASSENT.strip(body) {
            _ if OPENERS.starts(body) => 3,
            Some(rest) if rest.starts_with(['!', '！', ',', '，', '。', '.']) && offer() => 3,
            Some(rest) if rest.starts_with(['!', '！']) => 1,
            _ => usize::from(body.ends_with([':', '：']) && OFFERS.starts(body)),
        };
        let item = list_item(body);
        let bold = item.unwrap_or(body).strip_prefix("**").and_then(|rest| rest.split_once("**"));
        let cliches = CLICHES.count(body);
        // A closer decides nothing without another sign, and most messages are one plain line.
        let may_close = !alone || opener > 0 || cliches > 0;
        Self {
            opener,
            closer: may_close && CLOSERS.occurs_in(tail(body, 180)),
            heading: is_heading(body)
                || (item.is_none() && bold.is_some_and(|(_, rest)| rest.is_empty())),
            bold_lead: bold.is_some_and(|(_, rest)| item.is_some() || !rest.is_empty()),
            item: item.is_some(),
            cliches,
        }
    }

    fn any(&self) -> bool {
        self.opener > 0 || self.closer || self.heading || self.bold_lead || self.cliches > 0
    }
}

pub(super) fn mark(lines: &mut [Line]) {
    let signs: Vec<Signs> = lines.iter().map(|line| Signs::of(line, lines.len() == 1)).collect();
    // The user's remark may quote the very cliché that they dislike.
    let counts = |at: &usize| {
        signs[*at].any()
            && (signs[*at].opener > 0
                || signs[*at].closer
                || signs[*at].item
                || signs[*at].cliches > 2
                || !is_remark(lines[*at].body))
    };
    let Some(first) = (0..lines.len()).find(counts) else { return };
    let last = (first..lines.len()).rfind(counts).unwrap_or(first);
    let end = if signs[last].closer {
        last + 1
    } else if signs[first].opener > 1 {
        material_end(lines, last)
    } else {
        material_end(&lines[..paragraph_end(lines, last)], last)
    };
    if weight(&lines[first..end], &signs[first..end]) >= CONVICTION {
        drop_all(&mut lines[first..end], Reason::Machine);
    }
}

fn weight(lines: &[Line], signs: &[Signs]) -> usize {
    let count = |has: fn(&Signs) -> bool| signs.iter().filter(|signs| has(signs)).count();
    let bytes: usize = lines.iter().filter(|line| line.is_open()).map(|line| line.body.len()).sum();
    let cliches: usize = signs.iter().map(|signs| signs.cliches).sum();
    let opener = signs.iter().map(|signs| signs.opener).max().unwrap_or(0);
    let leads = count(|signs| signs.bold_lead);
    let structure = match leads {
        0 | 1 => usize::from(count(|signs| signs.item) >= 3),
        _ => leads.min(3) + usize::from(count(|signs| signs.heading) > 0),
    };
    // A long text of anyone's holds a few stock phrases.
    let style = cliches.saturating_sub(bytes / 300);
    let followed = usize::from(opener > 1 && (bytes > 200 || count(|_| true) > 2));
    let signs_for = opener + followed + 2 * count(|signs| signs.closer).min(1) + structure + style;
    if signs_for < CONVICTION || opener > 1 {
        return signs_for;
    }
    let loose = lines
        .iter()
        .zip(signs)
        .filter(|(line, signs)| line.is_open() && !signs.closer)
        .map(|(line, _)| LOOSE_TALK.count(line.body));
    signs_for.saturating_sub(loose.sum())
}
