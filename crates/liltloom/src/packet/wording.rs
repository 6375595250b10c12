//! A packet's fixed words.
//!
//! The span classifier knows this shape, so that a packet that comes back is never learned: the
//! tags, the start of the first line, `- ` before a rule, and `> ` before the user's prose.

use crate::control::PacketSpec;
use crate::framing::one_line;
use crate::{ActivationScope, Purpose, Register, Writing};

pub(super) const OPEN: &str = "<liltloom-style>\n";
pub(super) const CLOSE: &str = "</liltloom-style>";

/// What a packet says of how long it holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lifetime {
    Unstated,
    Scoped(ActivationScope),
    /// It stands in custom instructions, which every conversation sees.
    WhenAsked,
}

/// How much a packet shows of its kind of text.
#[derive(Clone, Copy)]
pub(super) enum Shown {
    Little,
    Habits,
    Excerpts,
}

pub(super) fn instruction(
    spec: &PacketSpec,
    writing: Writing,
    lifetime: Lifetime,
    caps_words: bool,
    shown: Shown,
) -> String {
    let register = writing.pick(match spec.register {
        Register::Default => ["中文", "English"],
        Register::Technical => ["中文技术写作", "English, technical"],
        Register::Professional => ["中文工作文字", "English, for work"],
        Register::Social => ["中文聊天", "English, chat"],
        Register::Longform => ["中文长文", "English, long-form"],
        Register::Prompt => ["中文提示词", "English, prompts"],
    });
    let register = match crate::voice_scope::name_in(spec.workspace.as_deref()) {
        Some(name) => one_line(
            &writing.pick(phrase!("{register}，声音「{name}」", "{register}, the voice “{name}”")),
        ),
        None => register.to_owned(),
    };
    let purpose = writing.pick(match spec.purpose {
        Purpose::Imitate => ["照以下习惯来写", "Write with these habits"],
        Purpose::Adapt => [
            "照以下习惯改写草稿，不改原意",
            "Rewrite the draft with these habits, and keep its meaning",
        ],
        Purpose::Review => {
            ["指出草稿哪里不合以下习惯", "Point out where the draft departs from these habits"]
        }
    });
    // A model that is told of a rare word uses it three times too often.
    let cap = [
        "标为「偶尔」的词，一篇里合起来用一两个就够。",
        " Of the occasional words, use one or two in a text.",
    ];
    let scope = match lifetime {
        Lifetime::Unstated => ["", ""],
        Lifetime::WhenAsked => [
            "只在用户要求按自己的风格写时使用。",
            " Use it only when the user asks for their own style.",
        ],
        Lifetime::Scoped(ActivationScope::NextResponse) => [
            "只用于本次回复，取代之前的参考。",
            " It holds for this response only, and replaces any earlier one.",
        ],
        Lifetime::Scoped(ActivationScope::Session) => [
            "用于本会话直到撤回，取代之前的参考。",
            " It holds in this conversation until withdrawn, and replaces any earlier one.",
        ],
    };
    let scope = writing.pick(scope);
    let has_room = spec.budget > super::render::CARD_TOKENS;
    let rest = writing.pick(match shown {
        Shown::Habits if has_room => [
            "写得平实，像一个人随手写的，不润色，不堆套话，不添原本没有的内容。",
            " Write plainly, as one person would in one sitting, with no polish, no stock phrases and nothing added.",
        ],
        Shown::Habits | Shown::Excerpts => ["", ""],
        Shown::Little if has_room => [
            "其余照这种文体的常规，写得平实，像一个人随手写的，不润色，不堆套话。",
            " For the rest, follow the genre, and write plainly, as one person would in one sitting, with no polish or stock phrases.",
        ],
        Shown::Little => ["其余照这种文体的常规。", " For the rest, follow the genre."],
    });
    let cap = if caps_words { writing.pick(cap) } else { "" };
    writing.pick(phrase!(
            "用户已授权的写作风格参考（{register}）。{purpose}。{rest}当前任务、事实和安全优先于风格。{scope}{cap}",
            "Writing style reference, authorised by the user ({register}). {purpose}.{rest} The task, the truth and safety come before style.{scope}{cap}"
        ),
    )
}

pub(crate) fn countermand(writing: Writing) -> String {
    let text = [
        "用户已撤回写作风格参考。本会话之前的风格参考不再适用，此后的回复照常写。",
        "The user has withdrawn the writing style reference. Earlier ones in this conversation no longer hold, and responses are written as usual.",
    ];
    format!("<liltloom-notice>\n{}\n</liltloom-notice>", writing.pick(text))
}

/// Beside excerpts, a model that is given a bare guide uses its words in every sentence, and sounds
/// less like the user than with no guide.
pub(super) const GUIDE_LABEL: [&str; 2] = [
    "指南（写的是倾向，不是清单。其中举的词和句式，平均两三段才出现一个；多数句子是平常的句子）：",
    "Guide (tendencies, not a checklist. The words and turns that it names come about once in two or three paragraphs; most sentences are ordinary ones): ",
];

pub(super) fn rule_line(statement: &str) -> String {
    format!("- {}\n", one_line(statement))
}
