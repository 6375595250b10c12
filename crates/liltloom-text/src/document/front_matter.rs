//! The settings that static site generators keep at the top of a post.

/// The text after YAML or TOML front matter. Hexo allows the opening `---` to be left out.
pub(crate) fn strip(text: &str) -> &str {
    let first = text.split('\n').next().unwrap_or(text);
    let fenced = matches!(first.trim_end(), "---" | "+++");
    let (mut end, mut settings) = (if fenced { first.len() + 1 } else { 0 }, 0);
    for line in text.get(end..).unwrap_or("").split_inclusive('\n') {
        end += line.len();
        let line = line.trim_end();
        if line == "+++" || line == "..." || (line.len() >= 3 && line.bytes().all(|b| b == b'-')) {
            return if settings > 0 { &text[end..] } else { text };
        }
        if is_setting(line, fenced) {
            settings += 1;
        } else if !(line.is_empty()
            || line.starts_with([' ', '\t', '-', '#', '[', ']']) && (fenced || settings > 0)
            || fenced && settings > 0)
        {
            break;
        }
    }
    text
}

fn is_setting(line: &str, fenced: bool) -> bool {
    line.split_once([':', '=']).is_some_and(|(key, _)| {
        let key = key.trim_end();
        (fenced || key.starts_with(|c: char| c.is_ascii_lowercase()))
            && key.chars().all(|c| c.is_alphanumeric() || "_-.\"".contains(c))
    })
}
