//! The names that exports of AI chats give to the two sides.

const USERS: [&str; 8] = ["user", "human", "you", "me", "prompt", "用户", "我", "你"];
const MODELS: &str = "assistant ai bot model system tool response chatgpt gpt claude gemini deepseek kimi qwen grok \
    copilot doubao 助手 豆包 通义 千问 文心 元宝 系统";

/// `None` for any other name.
pub(super) fn is_user(name: &str) -> Option<bool> {
    let name = name.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let name = name.trim_end_matches(" said").trim_end_matches(['说', ' ']);
    // GPT-4o, Claude 3.5, DeepSeek-R1, AI 助手
    let is_model = |model: &str| {
        name.strip_prefix(model).is_some_and(|rest| {
            rest.is_empty()
                || rest.len() < 24
                    && (rest.starts_with(['-', '('])
                        || rest
                            .trim_start()
                            .starts_with(|c: char| c.is_ascii_digit() || "(助".contains(c)))
        })
    };
    if USERS.contains(&name) {
        Some(true)
    } else {
        MODELS.split_whitespace().any(is_model).then_some(false)
    }
}

/// Of a line that opens a turn: whether it is the user's, how it is marked, and the text after it.
pub(super) fn heading(line: &str) -> Option<(bool, &str, &str)> {
    let marks = &line[..line.len() - line.trim_start_matches(['#', '*', '>', ' ']).len()];
    let (name, text) = liltloom_text::stamp::name_and_text(line).unwrap_or((line, ""));
    let is_set_off = !marks.trim().is_empty() || name.len() < line.len();
    (is_set_off && name.len() < 60).then_some((is_user(name)?, marks, text))
}
