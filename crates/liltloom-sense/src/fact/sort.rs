//! What sort of statement a note is.

use crate::indexed::IndexedCues;
use crate::phrasing::fold;
use crate::words::{Cues, clauses};

static PASSING: IndexedCues<96> = IndexedCues::new(
    "正在|目前进度|当前进度|进度：|进度:|进度是|当前状态|目前状态|进行中|处理中|开发中|排查中|做到一半|进行到|卡在|\
     还在做|还在等|还在排查|还没完成|还没做完|尚未完成|暂时|刚做完|刚完成|在忙|\
     working on|in progress|in the middle of|wip|status:|progress:|current status|current progress|\
     blocked on|blocked by|stuck on|waiting for|waiting on|at the moment|right now|for now|\
     temporarily|halfway|just finished|so far",
);
const NOW: Cues = Cues(
    "目前在|现在在|最近在|今天在|这周在|本周在|这两天在|currently|still|i'm|i am|we're|we are",
);
/// Verbs whose continuous form still describes how things are.
const STATES: Cues = Cues("用|使用|住|using|living|running on|being");
/// A rule about such states is not one.
const RULE: Cues =
    Cues("时|时候|如果|每次|不要|必须|禁止|when|whenever|while|if|always|never|must");

/// "正在…", "currently working on…": a passing state, not a lasting fact.
pub fn is_status(text: &str) -> bool {
    let text = fold(text);
    let is_rule = RULE.all(&text).any(|cue| {
        !text[..cue.start].ends_with(['暂', '临', '超', '小', '同'])
            && !text[cue.end..].starts_with(['间', '区'])
    });
    !is_rule && (PASSING.is_in(&text) || clauses(&text).any(is_under_way))
}

/// People and meetings, which are no repository's unless the note says so.
pub fn is_about_people(text: &str) -> bool {
    const PEOPLE: Cues = Cues(
        "会议|开会|周会|例会|站会|晨会|早会|评审会|面试|约了|见面|老板|领导|同事|经理|主管|总监|客户|老师|师傅|医生|生日|请假|休假|出差|\
         老婆|老公|女儿|儿子|孩子|妈|爸|朋友|meeting|standup|stand-up|1:1|appointment|interview|boss|my manager|our manager|\
         colleague|birthday|vacation|holiday|wife|husband|daughter|son|sister|brother|mother|father|friend",
    );
    const PROJECT: Cues = Cues("项目|仓库|客户端|管理器|project|repo|repository|codebase");
    let text = fold(text);
    PEOPLE.is_in(&text) && !PROJECT.is_in(&text)
}

fn is_under_way(clause: &str) -> bool {
    NOW.all(clause).any(|cue| {
        let rest = clause[cue.end..].trim_start();
        let is_activity = if clause[cue].is_ascii() {
            rest.split(' ').next().is_some_and(|word| word.ends_with("ing"))
        } else {
            !rest.contains("工作") && !rest.contains("上班")
        };
        is_activity && STATES.opening(rest).is_none()
    })
}
