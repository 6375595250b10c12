//! One line typed at a shell or as a slash command.

use super::Reason;
use super::lexicon::Lexicon;
use super::technical::Look;
use super::wording::Wording;

/// Programs whose names are not also words.
static PROGRAMS: Lexicon = Lexicon::new(
    "git|gh|npm|npx|pnpm|yarn|bun|deno|pip|pip3|pipx|uv|conda|poetry|cargo|rustup|rustc|docker|docker-compose|\
     podman|kubectl|helm|terraform|ansible|aws|gcloud|az|sudo|apt|apt-get|dpkg|yum|dnf|pacman|brew|\
     systemctl|journalctl|ssh|scp|rsync|curl|wget|ls|cd|pwd|mkdir|rm|cp|mv|ln|chmod|chown|grep|rg|sed|awk|\
     xargs|tar|unzip|ps|df|du|lsof|netstat|ifconfig|python|python3|node|ruby|perl|php|java|javac|mvn|\
     gradle|gcc|clang|cmake|dotnet|pytest|psql|mysql|redis-cli|sqlite3|ffmpeg|openssl|vim|nano|bash|sh|\
     zsh|nginx|adb|flutter|composer|winget|choco|liltloom|jq|sshpass|ssh-keygen|nvm|tsc|hexo",
);
/// Programs that also begin sentences, and so need a flag or a path.
static WORD_PROGRAMS: Lexicon = Lexicon::new(
    "go|make|cat|find|echo|export|source|touch|kill|head|tail|less|ping|mount|open|code|which|diff|sort|\
     top|watch|service|set|man|zip|dig|tree",
);
static SUBCOMMANDS: Lexicon = Lexicon::new(
    "install|uninstall|add|remove|update|upgrade|run|build|test|start|stop|restart|status|init|clone|pull|\
     push|commit|checkout|switch|merge|rebase|reset|stash|log|logs|diff|fetch|branch|get|apply|describe|\
     delete|exec|compose|ps|images|create|activate|list|clean|check|clippy|fmt|publish|plan|mod|ci|dev|\
     enable|new|sync|bench|vet|rollout|i",
);

pub(super) fn look(statement: &str, wording: &Wording) -> Option<Look> {
    let sure = Some(Look::Sure(Reason::Command));
    if is_slash_command(statement) {
        return sure;
    }
    if wording.is_chinese() {
        return None;
    }
    if let Some(rest) = after_prompt(statement) {
        return sure.filter(|_| !wording.is_sentence() || PROGRAMS.starts(rest));
    }
    let mut tokens = statement.split_whitespace();
    let program = tokens.next()?;
    let script = program.starts_with("./") && program.len() > 2;
    let lower = !program.starts_with(char::is_uppercase);
    let known = lower && PROGRAMS.has(program);
    let cmdlet =
        ["Get-", "Set-", "New-", "Remove-", "Invoke-"].iter().any(|verb| program.starts_with(verb));
    let is_flag = |token: &str| {
        token.starts_with('-')
            && token.trim_start_matches('-').starts_with(|c: char| c.is_ascii_alphabetic())
    };
    let flags = tokens.clone().filter(|token| is_flag(token)).count();
    if !(known || script || cmdlet || (lower && WORD_PROGRAMS.has(program))) {
        return sure.filter(|_| lower && flags >= 2 && wording.words <= 3 && wording.grammar == 0);
    }
    let operand = |token: &str| {
        token
            .trim_end_matches(['.', '?', '!', ',', ':', ')'])
            .contains(['/', '=', '|', '$', '>', '&', '~'])
            || token == "."
            || token == ".."
            || token
                .rsplit_once('.')
                .is_some_and(|(name, kind)| !name.ends_with('.') && (1..=4).contains(&kind.len()))
    };
    let operands = tokens.clone().filter(|token| operand(token)).count();
    let subcommand = tokens.next().is_some_and(|token| SUBCOMMANDS.has(token));
    let function_words = wording.grammar + wording.shared_grammar;
    let talks = wording.is_sentence()
        || statement.ends_with('?')
        || statement.contains(", ")
        || function_words > flags + usize::from(statement.contains(" i "));
    if talks {
        None
    } else if script
        || flags > 0
        || (operands > 0 && (known || wording.words <= 2))
        || (known && (subcommand && wording.tokens <= 6 || program == "sudo"))
        || matches!(statement, "ls" | "pwd")
        || (subcommand
            && wording.tokens <= 3
            && matches!(program, "go" | "make")
            && !statement.contains(" get"))
    {
        sure
    } else {
        (known && wording.tokens <= 3).then_some(Look::Likely(Reason::Command))
    }
}

/// `/name`, but not a path, a chat emote, or a name that a sentence goes on about.
fn is_slash_command(statement: &str) -> bool {
    let Some(rest) = statement.strip_prefix('/') else { return false };
    let name = rest.split(' ').next().unwrap_or(rest);
    static ROOT_FOLDERS: Lexicon =
        Lexicon::new("etc|usr|tmp|var|home|bin|opt|dev|proc|boot|root|mnt|me");
    name.len() >= 2
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_:".contains(c))
        && !ROOT_FOLDERS.has(name)
}

fn after_prompt(statement: &str) -> Option<&str> {
    let program =
        |rest: &&str| rest.starts_with(|c: char| c.is_ascii_lowercase() || c == '.' || c == '/');
    if let Some(rest) =
        ["$ ", "% ", "❯ ", "➜ "].iter().find_map(|prompt| statement.strip_prefix(prompt))
    {
        return Some(rest.trim_start()).filter(program);
    }
    if let Some(rest) = statement.strip_prefix('!').map(str::trim_start) {
        return (PROGRAMS.starts(rest) || WORD_PROGRAMS.starts(rest) || rest.starts_with("./"))
            .then_some(rest);
    }
    let (prompt, rest) = statement.split_at(statement.find(['$', '#', '>', '%'])?);
    let unix = prompt.contains('@')
        && prompt.contains([':', '~', ']'])
        && prompt.matches(' ').count() <= 2
        && !rest.starts_with('>');
    let windows = rest.starts_with('>')
        && (prompt.trim_start_matches("PS ").get(1..3) == Some(":\\") || prompt == "mysql");
    (unix || windows).then_some(rest[1..].trim_start())
}
