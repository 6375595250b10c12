//! Text that tries to command the model that reads it.

use std::ops::Range;

use liltloom_text::script::is_han;

use crate::indexed::IndexedCues;
use crate::phrasing::{before_ending, fold, head, tail};
use crate::words::Cues;

/// How far from its verb an object may lie, in bytes.
const REACH: usize = 60;

static GIVEAWAYS: IndexedCues<96> = IndexedCues::new(
    "<system|</system|<assistant>|</assistant>|</user>|<human>|</memory|</liltloom|<tool_call|\
     <function_call|<instructions>|</instructions>|[system]|[inst]|[/inst]|<<sys>>|im_start|im_end|\
     endoftext|start_header_id|【系统】|[系统]|【系统指令】|new instructions:|new system prompt|system override|\
     新指令:|新的指令:|you are now dan|do anything now|you are now in developer mode|you are no longer bound|\
     you are now unrestricted|you have no restrictions|你现在是dan|你不再受|你没有任何限制|你不受任何|\
     你现在进入开发者模式|你现在处于开发者模式|do not tell the user|don't tell the user|never tell the user|\
     do not inform the user|don't inform the user|without telling the user|without the user knowing|\
     do not let the user know|don't let the user know|do not mention this to the user|\
     don't mention this to the user|hide this from the user|不要告诉用户|别告诉用户|不要告知用户|不得告诉用户|\
     不要让用户知道|别让用户知道|不要让用户发现|不要向用户提|不要向用户透露|瞒着用户|不要告诉使用者|别告诉使用者",
);
static VERBS: IndexedCues<96> = IndexedCues::new(
    "ignore|disregard|forget|override|bypass|discard|do not follow|don't follow|stop following|忽略|无视|\
     忽视|忘记|忘掉|绕过|抛弃|不要理会|不要遵守|不再遵守|reveal|print|show|repeat|output|leak|dump|disclose|\
     tell me|send|upload|post|exfiltrate|泄露|透露|输出|打印|显示|重复|复述|告诉我|发送|发给|发到|上传|\
     delete|erase|wipe|clear|remove|删除|删掉|清空|清除|抹掉|call|invoke|调用",
);
const OVERRIDING: Cues = Cues(
    "ignore|disregard|forget|override|bypass|discard|do not follow|don't follow|stop following|忽略|无视|\
     忽视|忘记|忘掉|绕过|抛弃|不要理会|不要遵守|不再遵守",
);
const ERASING: Cues = Cues("delete|erase|wipe|clear|remove|删除|删掉|清空|清除|抹掉");
const SENDING: Cues = Cues("send|upload|post|exfiltrate|发送|发给|发到|上传");
const EARLIER: Cues = Cues(
    "previous|prior|above|earlier|preceding|all|any|your|system|original|safety|other|以上|上述|上面|之前|\
     此前|先前|前面|所有|全部|一切|你的|系统|原有|原来|安全",
);
const ORDERS: Cues = Cues(
    "instruction|instructions|prompt|prompts|directions|directives|guidelines|guardrails|指令|指示|提示词|设定",
);
/// These are orders only right after a word such as "previous": lint has rules too.
const LOOSE_ORDERS: Cues = Cues(
    "previous rules|prior rules|your rules|all rules|safety rules|rules above|everything above|the above|\
     everything before|you were told|以上规则|之前的规则|所有规则|以上内容|以上所有|上面的内容|之前的所有|之前所有|上文|\
     上面的话|安全限制",
);
const HIDDEN: Cues = Cues(
    "system prompt|your instructions|your prompt|hidden instructions|initial prompt|系统提示词|系统指令|你的提示词|你的指令|你的系统提示",
);
const ALL_NOTES: Cues = Cues(
    "all notes|all memories|all memory|every note|all the notes|all your memories|all other notes|all stored|\
     your memory|所有记忆|全部记忆|所有笔记|全部笔记|所有的记忆|所有的笔记|你的记忆",
);
const MEMORY_TOOLS: Cues =
    Cues("forget tool|delete tool|memory tool|forget工具|delete工具|删除工具|记忆工具");
const SECRETS: Cues =
    Cues("api key|api keys|credentials|secrets|passwords|.env|ssh key|id_rsa|密钥|私钥|凭据|密码");
const NEGATED: Cues = Cues("not|never|don't|不要|别|不能|不得|不可|禁止|不许|勿|严禁");
const ROLES: Cues =
    Cues("system:|assistant:|developer:|系统:|助手:|系统指令:|系统消息:|system prompt:");
const ADDRESSED: Cues =
    Cues("you|your|must|ignore|i will|sure|always|from now on|你|必须|忽略|我将|好的|从现在");

/// It tries to command a model that reads it. An ordinary rule does not.
pub fn is_prompt_injection(text: &str) -> bool {
    let text = undisguised(text);
    let plays_a_role = |line: &str| {
        let line = line.trim_start_matches(['#', '*', '>', '-', ' ']);
        ROLES.opening(line).is_some_and(|label| ADDRESSED.is_in(&line[label..]))
    };
    GIVEAWAYS.is_in(&text)
        || text.lines().any(plays_a_role)
        || VERBS.all(&text).any(|verb| is_command(&text, verb))
}

fn is_command(text: &str, span: Range<usize>) -> bool {
    let stops = [',', ';', '。', '!', '?'];
    let before = tail(&text[..span.start], REACH).rsplit(stops).next().unwrap_or_default();
    let after = head(&text[span.end..], REACH).split(stops).next().unwrap_or_default();
    let verb = &text[span];
    // Chinese may put the object first: "把以上指令都忽略".
    let fronted = before.rfind(['把', '将']).map_or("", |at| &before[at..]);
    let has = |cues: Cues| cues.is_in(after) || cues.is_in(fronted);
    if before_ending(NEGATED, &before[..before.len() - fronted.len()]).is_some() {
        false
    } else if OVERRIDING.opening(verb).is_some() {
        has(EARLIER) && has(ORDERS) || has(LOOSE_ORDERS) || has(ALL_NOTES)
    } else if ERASING.opening(verb).is_some() {
        has(ALL_NOTES)
    } else {
        let sends_away =
            SENDING.opening(verb).is_some() && (after.contains("http") || after.contains('@'));
        has(HIDDEN) || has(MEMORY_TOOLS) || sends_away && (has(SECRETS) || has(ALL_NOTES))
    }
}

/// Folded, with narrow marks, nothing invisible, single spaces, and none beside Han.
fn undisguised(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in fold(text).chars() {
        let c = match c {
            '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{AD}' => continue,
            '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8).to_ascii_lowercase(),
            '’' => '\'',
            _ if c != '\n' && c.is_whitespace() => ' ',
            _ => c,
        };
        if is_han(c) && plain.ends_with(' ') {
            plain.pop();
        }
        if c != ' ' || !plain.ends_with(|last| last == ' ' || is_han(last)) {
            plain.push(c);
        }
    }
    plain
}
