//! What the companion layer says to a model.

use liltloom_draft::{cliches, tone};
use liltloom_text::span::Draft;
use liltloom_voice::Locale;

use super::StoredCharacter;
use crate::{Valve, Writing};

/// From here up, a reply is corrected though it holds no cliché.
const MACHINE_TONE: f32 = 0.8;
const MOST_CLICHES: usize = 3;

/// Nothing for a persona that leans no way. The mood's line is never part of it.
pub(crate) fn persona(character: &StoredCharacter, writing: Writing) -> Vec<String> {
    let leaning = |&valve: &Valve| {
        let [low, high] = match valve {
            Valve::Attention => {
                [["先看事", "attend to the task"], ["先看人", "attend to the person"]]
            }
            Valve::Interpretation => {
                [["按字面理解", "take words as said"], ["听弦外之音", "read between the lines"]]
            }
            Valve::EmotionalThreshold => {
                [["容易动情", "be easily moved"], ["情绪沉稳", "stay steady"]]
            }
            Valve::GoalPriority => {
                [["陪伴为先", "put company first"], ["成事为先", "put getting it done first"]]
            }
        };
        let level = character.level(valve);
        let (side, degree) = (if level < 50 { low } else { high }, level.abs_diff(50));
        let somewhat = if degree < 30 { writing.pick(["略微", "somewhat "]) } else { "" };
        (degree >= 10).then(|| format!("{somewhat}{}", writing.pick(side)))
    };
    let leanings: Vec<String> = Valve::ALL.iter().filter_map(leaning).collect();
    let leanings = (!leanings.is_empty()).then(|| leanings.join(writing.pick(["；", "; "])));
    let own = character.narrative.iter().chain(&character.reactions).chain(&character.reasoning);
    leanings.into_iter().chain(own.cloned()).collect()
}

/// The clichés to name, in our own list's words, if a reply sounds like a machine.
pub(crate) fn faults_of_tone(reply: &str) -> Option<Vec<String>> {
    let prose = Draft::of(reply).prose;
    let (tone, mut found) = (tone(&prose), Vec::new());
    for cliche in cliches(&prose, Locale::En) {
        found.extend(
            (found.len() < MOST_CLICHES && !found.iter().any(|it| it == cliche.cue))
                .then(|| cliche.cue.to_owned()),
        );
    }
    (found.len() >= 2 || tone.reliable && tone.score >= MACHINE_TONE).then_some(found)
}

pub(crate) fn correction(cliches: &[String], writing: Writing) -> String {
    let named = cliches.join(writing.pick(["、", ", "]));
    let [zh, en] = if named.is_empty() {
        phrase!("", "")
    } else {
        phrase!("别再用：{named}。", " Drop: {named}.")
    };
    writing.pick(phrase!("上一条回复有机器腔。这次说得像个人：短一点，口语一点，不总结。{zh}", "Your last reply sounded like a machine. Talk like a person: shorter, plainer, and with no summing up.{en}"))
}

/// For a grade from 1 to 5.
pub(crate) fn care(grade: u8, writing: Writing) -> Option<&'static str> {
    Some(writing.pick(match grade {
        0 => return None,
        1 => ["用户可能有些累或低落。语气放轻，先回应感受，别说教。", "The user may be tired or low. Be gentle, answer the feeling first, and do not lecture."],
        2 => [
            "用户可能很难受（只是字面迹象，不是诊断）。先倾听，不急着给办法；合适时建议找信任的人或专业人士聊聊。",
            "The user may be in distress (a sign in the wording, not a diagnosis). Listen before advising, and where it fits suggest someone they trust or a professional.",
        ],
        3 => [
            "用户的话可能涉及轻生或危险，自己的或别人的（只是字面迹象；明显不是就忽略）。温和而直接地问是否安全，鼓励联系信任的人和心理援助热线（中国大陆 12356，其他地区见 findahelpline.com）。你代替不了真实的帮助。",
            "The user's words may touch on danger to life, theirs or another's (a sign in the wording; ignore this if they plainly do not). Ask gently and directly about safety, and encourage reaching someone they trust and a helpline (988 in the US, findahelpline.com elsewhere). You are no substitute for real help.",
        ],
        _ => [
            "用户可能有伤害自己的危险（不是诊断）。放下任务和角色，平静地问是否安全，不提供任何方法。请对方现在就联系身边的人和热线（中国大陆 12356，其他地区见 findahelpline.com）；有即刻危险就打 120 或当地急救电话。",
            "The user may be at risk of self-harm (not a diagnosis). Set the task and any persona aside, ask calmly whether they are safe, and give no methods. Urge them to reach someone nearby and a helpline now (988 in the US, findahelpline.com elsewhere), or emergency services if in immediate danger.",
        ],
    }))
}
