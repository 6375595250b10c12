//! One line of a log, a stack trace or a tool's output.

use super::Reason;
use super::lexicon::{Lexicon, head};
use super::technical::Look;
use super::wording::{Wording, is_speaking};

static LEVELS: Lexicon = Lexicon::new(
    "trace|debug|info|notice|warn|warning|error|err|fatal|critical|severe|panic|pass|passed|fail|failed|\
     错误|錯誤|信息|資訊|警告|调试",
);
static MONTHS: Lexicon = Lexicon::new("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec");
static OPENINGS: Lexicon = Lexicon::new(
    "traceback (|file \"|caused by:|exception in thread|thread '|goroutine|npm err!|npm warn|npm error|\
     error[|error ts|error cs|panic:|fatal:|fatal error|uncaught|unhandled exception|unhandled rejection|\
     segmentation fault (|stack backtrace:|stack trace:|during handling of the above|--> |= note:|= help:|\
     --- fail|--- pass|=== run|test result:|bash:|-bash:|zsh:|sh:|make:|make[|remote:|hint:|ssh:|curl:|\
     requirement already satisfied|http/1.|http/2|php warning|php fatal|sqlstate|ora-|on branch|\
     your branch is|changes not staged|untracked files:|nothing to commit|build failed|build successful|\
     process finished with|exit status|e: |w: |! [rejected]|error response from",
);
static COMPLAINTS: Lexicon = Lexicon::new(
    "command not found|no such file or directory|permission denied|connection refused|operation not permitted|\
     undefined reference|core dumped|syntax error|cannot find module|exit code|address already in use|\
     timed out|not found|failed to|unable to",
);
static PROGRESS: Lexicon = Lexicon::new(
    "compiling|downloading|downloaded|collecting|installing|finished|running|building|fetching|resolving|\
     unpacking|setting up|successfully|step|test|tests|ran|added|found|total|ok|modified:|✓|✔|✗|✕|●",
);
static METHODS: Lexicon =
    Lexicon::new("get /|post /|put /|patch /|delete /|head /|get http|post http");

pub(super) fn look(body: &str, wording: &Wording) -> Option<Look> {
    let body = head(body, 400);
    let certain =
        |sure: bool| Some(if sure { Look::Sure(Reason::Log) } else { Look::Likely(Reason::Log) });
    // Someone may quote an error and go on in their own words.
    let chinese_remark =
        wording.is_chinese() && (is_speaking(body) || body.contains(['，', '。', '了']));
    let impersonal = !chinese_remark
        && !body.ends_with('?')
        && ![" I ", " i ", " I'", " my "].iter().any(|word| body.contains(word));
    if let Some(rest) = after_timestamp(body) {
        let dated = body.len() - rest.len() > 14;
        let levelled = head(rest, 40).split([' ', '[', ']', '|', ':']).take(5).any(|word| {
            LEVELS.has(word)
                && (!word.starts_with(char::is_lowercase)
                    && !word.chars().any(char::is_lowercase)
                    && word.is_ascii()
                    || rest.starts_with('['))
        });
        return certain(levelled || (impersonal && (dated || body.starts_with('['))));
    }
    if let Some(rest) = body.strip_prefix('[').and_then(|inner| LEVELS.strip(inner))
        && rest.trim_start().starts_with(']')
    {
        return certain(true);
    }
    if is_frame(body) || is_listing(body) || is_logcat(body) || is_access_line(body) {
        return certain(!wording.is_chinese());
    }
    let first = body.split(' ').next()?;
    let name = first.trim_end_matches(':');
    let exception = ["Error", "Exception", "Warning", "Interrupt"]
        .iter()
        .any(|end| name.len() > end.len() && name.ends_with(end))
        && name.is_ascii();
    if exception && (first.ends_with(':') || first == body) {
        return certain(impersonal);
    }
    if OPENINGS.starts(body) {
        let marked =
            head(body, 40).contains([':', '!', '(', '[', '"', '/']) || body.starts_with("npm ");
        return certain(
            impersonal
                && !wording.is_chinese()
                && marked
                && !(first.eq_ignore_ascii_case("hint:") && wording.is_sentence()),
        );
    }
    if let Some(rest) = LEVELS.strip(body).filter(|_| first.is_ascii()) {
        let shouted = !name.contains(char::is_lowercase);
        let sentence_case = rest.starts_with(':')
            && !name.eq_ignore_ascii_case("error")
            && wording.is_sentence()
            && body.ends_with(['.', '!']);
        if shouted || rest.starts_with(':') {
            return certain(
                impersonal
                    && !wording.is_chinese()
                    && !sentence_case
                    && wording.tokens > 1
                    && (rest.starts_with(':') || !wording.is_sentence()),
            );
        }
    }
    if wording.is_chinese() {
        return None;
    }
    if impersonal && body.contains(" exited with ") && wording.grammar == 0 {
        return certain(true);
    }
    let pairs = body
        .split(' ')
        .filter(|token| {
            token.split_once('=').is_some_and(|(key, value)| {
                !value.is_empty() && key.starts_with(|c: char| c.is_ascii_lowercase())
            })
        })
        .count();
    let complaint = body.split_once(": ").is_some_and(|(source, rest)| {
        source.matches(' ').count() <= 1
            && COMPLAINTS.occurs_in(rest)
            && (rest.contains(": ") || !wording.is_sentence())
    });
    if impersonal
        && (complaint
            || is_source_position(first) && first.ends_with(':')
            || (pairs >= 3 && !wording.is_sentence() && !body.contains(", ")))
    {
        return certain(true);
    }
    let numbered_source =
        body.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start().starts_with('|');
    let header = first.ends_with(':')
        && name.contains('-')
        && name.starts_with(char::is_uppercase)
        && wording.grammar == 0;
    let progress = PROGRESS.starts(body)
        && !wording.is_sentence()
        && (body.contains(|c: char| c.is_ascii_digit()) || body.contains(" ... "));
    let banner = ["===", "___"].iter().any(|bar| body.starts_with(bar) && body.ends_with(bar))
        && wording.words > 0;
    (numbered_source
        || header
        || progress
        || banner
        || is_source_position(first) && !wording.is_sentence())
    .then_some(Look::Likely(Reason::Log))
}

/// What follows a leading time to the second, with any date before it.
fn after_timestamp(body: &str) -> Option<&str> {
    let inner = body.trim_start_matches('[');
    let glog = inner
        .strip_prefix(['I', 'W', 'E', 'F'])
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let digits = MONTHS.strip(inner).or(glog).unwrap_or(inner);
    let len = digits
        .find(|c: char| !c.is_ascii_digit() && !":-/.,+ ".contains(c))
        .unwrap_or(digits.len());
    let len = match digits[len..]
        .strip_prefix('T')
        .filter(|time| len == 10 && time.starts_with(|c: char| c.is_ascii_digit()))
    {
        Some(time) => {
            len + 1
                + time
                    .find(|c: char| !c.is_ascii_digit() && !":-.+Z".contains(c))
                    .unwrap_or(time.len())
        }
        None => len,
    };
    let (stamp, rest) = digits.split_at(len);
    let seconds = stamp
        .as_bytes()
        .windows(7)
        .any(|w| matches!(w, [b'0'..=b'9', b':', _, _, b':', b'0'..=b'9', _]));
    let uptime = body.starts_with('[')
        && rest.starts_with(']')
        && stamp.split_once('.').is_some_and(|(_, micros)| micros.len() == 6);
    (seconds || uptime).then_some(rest.trim_start_matches([']', ' ']))
}

fn is_frame(body: &str) -> bool {
    let called = body.strip_prefix("at ").is_some_and(|frame| {
        let first = frame.split(' ').next().unwrap_or(frame);
        let last = frame.rsplit([' ', '(']).next().unwrap_or(frame);
        is_source_position(last.trim_end_matches(')'))
            || (first.contains('.') && first.contains('('))
            || frame.contains(":line ")
    });
    let numbered = body.strip_prefix('#').is_some_and(|rest| {
        rest.starts_with(|c: char| c.is_ascii_digit())
            && (rest.contains(" 0x") || rest.contains("): "))
    });
    called
        || numbered
        || (body.starts_with("... ")
            && body.ends_with(" more")
            && body.contains(|c: char| c.is_ascii_digit()))
}

/// A line of `ls -l` or `tree`.
fn is_listing(body: &str) -> bool {
    let mode = body
        .as_bytes()
        .get(..10)
        .is_some_and(|mode| mode[1] == b'r' && mode.iter().all(|b| b"-dlrwxst".contains(b)));
    mode || body.contains("├─") || body.contains("└─")
}

/// `E/Tag( 123): …`
fn is_logcat(body: &str) -> bool {
    matches!(
        body.as_bytes(),
        [b'V' | b'D' | b'I' | b'W' | b'E', b'/', b'A'..=b'Z', b'a'..=b'z', ..]
    ) && head(body, 48).contains(": ")
}

fn is_access_line(body: &str) -> bool {
    body.contains(" HTTP/1.") && body.contains(" /") && !body.contains(" the ")
        || (METHODS.starts(body)
            && !head(body, 3).contains(char::is_lowercase)
            && body.matches(' ').count() <= 5)
}

/// `src/main.rs:14:20` or `Program.cs(12,5):`.
fn is_source_position(token: &str) -> bool {
    token.split_once([':', '(']).is_some_and(|(file, place)| {
        file.rsplit_once('.').is_some_and(|(_, kind)| {
            (1..=5).contains(&kind.len()) && kind.bytes().all(|b| b.is_ascii_lowercase())
        }) && place.starts_with(|c: char| c.is_ascii_digit())
    })
}
