//! Secrets known by the word beside them: `password=…`, “密码是…”, "… is your code".
//!
//! The looser the tie between word and value, the more the value must look like a secret.

use std::ops::Range;

use super::MASK;
use super::value::*;
use crate::script::is_han;
use crate::span::lexicon::{Lexicon, head, tail};

macro_rules! labels {
    ($($kind:ident: $words:literal,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        enum Kind { $($kind),* }
        static ANY_LABEL: Lexicon = Lexicon::new(concat!($($words, "|",)* "[secret]"));
        static LABELS: &[(Kind, Lexicon)] = &[$((Kind::$kind, Lexicon::new($words))),*];
    };
}

labels! {
    Password: "password|passwords|passwd|pwd|pw|pass|passphrase|passcode|pgpassword|dbpassword|requirepass|\
        storepass|keypass|psk|密码|密碼|口令|暗号",
    Login: "login|logins|creds|账号|帐号|帳號",
    Code: "pin|otp|cvv|cvc|cvv2|2fa|verification code|security code|login code|access code|\
        auth code|sms code|one-time code|confirmation code|door code|your code|验证码|驗證碼|校验码|\
        动态码|動態碼|安全码|安全碼|认证码|認證碼",
    Token: "key|apikey|accesskey|secretkey|appkey|token|authtoken|accesstoken|secret|appsecret|\
        credential|credentials|bearer|auth|authorization|cookie|sessionid|jsessionid|phpsessid|sig|\
        signature|sk|ak|密钥|密鑰|秘钥|金鑰|私钥|私鑰|令牌|權杖|凭证|憑證|授权码|授權碼|激活码",
    Number: "身份证|身份證|身分證|身分證字|证件号|證件號|护照|護照|卡号|卡號|银行卡|銀行卡|信用卡|储蓄卡|银行账号|\
        銀行帳號|社保号|ssn|social security|passport|card number|credit card|debit card|\
        account number|iban",
    Seed: "seed phrase|seed words|recovery phrase|recovery words|mnemonic|wallet seed|secret phrase|\
        backup phrase|助记词|助記詞",
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tie {
    /// Some words lie between.
    Near,
    /// Only space lies between.
    Beside,
    /// “是”, "is", "changed to".
    Told,
    /// `=` or a colon.
    Assigned,
}

const REACH_BYTES: usize = 64;
/// A value is judged by this much of it.
const SAMPLE_BYTES: usize = 128;

static TELLING: Lexicon = Lexicon::new(
    "是|为|為|改成|换成|換成|设成|設成|置成|用|填|叫|is|was|to|it's|its|be|is now|is still|is just",
);
static NAMING_AFTER: Lexicon = Lexicon::new(
    "是我的|是你的|是您的|是新|就是|作为|作為|当作|當作|当|當|做|is my|is your|is the|is our|as the|as my|\
     as a|as your|for the",
);
pub(super) static UNITS: Lexicon = Lexicon::new(
    "位|个|個|年|天|次|元|块|条|字|秒|分|种|端口|characters|chars|digits|bits|bit|bytes|days|times|years",
);
pub(super) static PUBLIC_VALUES: Lexicon =
    Lexicon::new("commit|hash|sha|checksum|md5|uuid|提交|哈希|雜湊|编号|編號");
static STATES: Lexicon = Lexicon::new(
    "wrong|right|correct|incorrect|invalid|valid|strong|stronger|weak|weaker|long|longer|short|shorter|\
     simple|secure|insecure|unknown|forgotten|stolen|broken|hidden|written|plaintext|blank|enough|\
     complex|random|unique|public|private|default|reset|change|login|access|something|anything|\
     nothing|everything|mandatory|necessary|unnecessary|already|always|there|better|safer|easier|\
     unlock|continue|proceed|anyone|someone|everyone|obsolete|garbage|rubbish|gibberish|again|\
     remember|decrypt|encrypt|connect|install|enter|unset|expired|changed|accepted|rejected|missing|saved|failure|error|please|forgot|cleartext",
);

pub(super) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    let mut done = 0;
    for label in ANY_LABEL.find_all(text) {
        let Some(kind) = kind_of(&text[label.clone()]) else { continue };
        if label.start < done {
            continue;
        }
        let secret = match kind {
            Kind::Seed => seed_after(text, label.end),
            Kind::Login => paired_after(text, label.end),
            _ => value_after(text, &label, kind).or_else(|| value_before(text, label.start, kind)),
        };
        if let Some(secret) = secret {
            done = secret.end;
            found.push(secret);
        }
    }
}

fn value_after(text: &str, label: &Range<usize>, kind: Kind) -> Option<Range<usize>> {
    let is_one_of =
        |words: [&str; 2]| words.iter().any(|word| text[label.clone()].eq_ignore_ascii_case(word));
    // "pass" is an everyday verb, and `pwd` a command.
    let everyday = is_one_of(["pass", "pwd"]);
    let unmistakable = is_one_of(["cvv", "cvc"]);
    let mut at = label.end;
    loop {
        let reach = head(&text[at..], (label.end + REACH_BYTES).checked_sub(at)?);
        let opens = |&(offset, c): &(usize, char)| {
            c.is_ascii_alphanumeric()
                || "<[{$%*/~!@#".contains(c)
                || is_numeral(c)
                || reach[..offset].ends_with(['“', '「'])
        };
        let start = at + reach.char_indices().find(opens)?.0;
        let bridge = &text[label.end..start];
        if text[start..].starts_with(MASK) || ends_sentence(bridge) {
            return None;
        }
        let (span, quoted) = value_at(text, start, kind);
        let tie = match tie_of(bridge) {
            Tie::Beside if unmistakable => Tie::Told,
            tie => tie,
        };
        let (value, after) = (&text[span.clone()], &text[span.end..]);
        let tied = !everyday
            || tie >= Tie::Told
            || (tie == Tie::Beside && !value.ends_with(char::is_alphabetic));
        if tied && !PUBLIC_VALUES.occurs_in(bridge) && is_secret(kind, tie, value, quoted, after) {
            let sampled = !quoted && span.len() + 4 >= SAMPLE_BYTES;
            let rest = after.find(|c| !sampled || !in_value(c, kind)).unwrap_or(after.len());
            return Some(span.start..span.end + rest);
        }
        // The rest of a name such as `PASSWORD_PROD=…` must not swallow the value.
        let name_end = value.find(['=', ':']).filter(|&end| end > 0 && !value.contains("://"));
        at = start + name_end.unwrap_or(value.len());
        if kind_of(&text[start..at]) == Some(kind) {
            return None;
        }
    }
}

/// The second half of "the login is admin / Zx9!plum7".
fn paired_after(text: &str, label_end: usize) -> Option<Range<usize>> {
    let line = head(&text[label_end..], REACH_BYTES).lines().next()?;
    let (before, after) = line.split_once('/')?;
    let (before, after) = (before.trim_end(), after.trim_start());
    let bridge = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "._-@".contains(c));
    if bridge == before || after.is_empty() || tie_of(bridge) < Tie::Told {
        return None;
    }
    let (span, _) = value_at(text, label_end + line.len() - after.len(), Kind::Password);
    is_secret(Kind::Password, Tie::Near, &text[span.clone()], false, "").then_some(span)
}

fn kind_of(word: &str) -> Option<Kind> {
    LABELS.iter().find(|(_, words)| words.has(word)).map(|&(kind, _)| kind)
}

/// `&` ends a token in a query string, but people put it in passwords.
fn in_value(c: char, kind: Kind) -> bool {
    c.is_ascii_graphic() && !"\"'`;,".contains(c) && !(kind == Kind::Token && c == '&')
}

fn value_before(text: &str, label: usize, kind: Kind) -> Option<Range<usize>> {
    let before = tail(&text[..label], 36);
    let link = NAMING_AFTER.find_all(before).last()?;
    if before[link.end..].contains(['，', '。', ',', '.', '\n']) || before.len() - link.end > 14 {
        return None;
    }
    let rest = text[..label - before.len() + link.start]
        .trim_end_matches([' ', '"', '”', '\'', '`', '」']);
    let window = tail(rest, 128);
    let value = &window
        [window.trim_end_matches(|c: char| c.is_ascii_graphic() && !"\"'`".contains(c)).len()..];
    (!value.is_empty() && is_secret(kind, Tie::Beside, value, false, ""))
        .then_some(rest.len() - value.len()..rest.len())
}

fn is_numeral(c: char) -> bool {
    matches!(c, '零' | '〇' | '一' | '幺' | '二' | '三' | '四' | '五' | '六' | '七' | '八' | '九')
}

fn ends_sentence(bridge: &str) -> bool {
    let new_line = bridge.split_once('\n').is_some_and(|(line, rest)| {
        let line = line.trim_end();
        !(line.ends_with([':', '：']) || TELLING.ends(line)) || rest.contains(char::is_alphanumeric)
    });
    new_line
        || bridge.contains(['。', '！', '？', '；'])
        || [". ", "? ", "! "].iter().any(|end| bridge.contains(end))
}

fn tie_of(bridge: &str) -> Tie {
    let core = bridge
        .trim_matches(|c: char| c.is_whitespace() || "\"'`“”‘’「」『』\\*]（(码碼号號".contains(c));
    let words = core.trim_end_matches([':', '：', '=', '>', ' ']);
    let same_name = words.starts_with('_') && !words.contains(' ');
    match (words.is_empty(), words.len() < core.len()) {
        (true, false) => Tie::Beside,
        (true, true) if core != "==" && core != "::" && core != "===" => Tie::Assigned,
        (false, true) if same_name || !words.contains([',', '，']) => Tie::Told,
        _ if TELLING.ends(words) && !words.contains([',', '，']) => Tie::Told,
        _ => Tie::Near,
    }
}

/// The value that starts at `start`, and whether quotation marks enclose it.
fn value_at(text: &str, start: usize, kind: Kind) -> (Range<usize>, bool) {
    let rest = head(&text[start..], SAMPLE_BYTES);
    let first = rest.chars().next().map_or(0, char::len_utf8);
    let closing = match text[..start].chars().next_back() {
        Some(quote @ ('"' | '\'' | '`'))
            if !text[..start - 1].ends_with(|c: char| c.is_ascii_alphanumeric()) =>
        {
            Some(quote)
        }
        Some('“') => Some('”'),
        Some('‘') => Some('’'),
        Some('「') => Some('」'),
        _ => None,
    };
    if let Some(end) = closing.and_then(|closing| {
        rest.find([closing, '\n']).filter(|&end| rest[end..].starts_with(closing))
    }) {
        return (start..start + rest[..end].trim_end_matches('\\').len().max(first), true);
    }

    let run = |inside: &dyn Fn(char) -> bool| {
        first + rest[first..].find(|c| !inside(c)).unwrap_or(rest.len() - first)
    };
    let len = if rest.starts_with(is_numeral) {
        run(&is_numeral)
    } else if matches!(kind, Kind::Code | Kind::Number) {
        let spaced = rest[..run(&|c| c.is_ascii_digit() || c == ' ' || c == '-')]
            .trim_end_matches([' ', '-'])
            .len();
        spaced + rest[spaced..].bytes().take_while(u8::is_ascii_alphanumeric).count()
    } else {
        let len = run(&|c| in_value(c, kind));
        let len = rest[..len].find("</").unwrap_or(len);
        rest[..len].trim_end_matches(['.', '?', ')', ':', '}', '\\']).len()
    };
    (start..start + len.max(first), false)
}

fn is_secret(kind: Kind, tie: Tie, value: &str, quoted: bool, after: &str) -> bool {
    if value.len() < 3
        || is_placeholder(value)
        || UNITS.starts(after.trim_start_matches([' ', '-']))
    {
        return false;
    }
    let digits = value.chars().filter(|&c| c.is_ascii_digit() || is_numeral(c)).count();
    let number = value.chars().all(|c| c.is_ascii_digit() || is_numeral(c) || c == ' ' || c == '-');
    let date = value.split('-').map(str::len).eq([4, 2, 2]);
    if date || (!quoted && is_reference(value)) || is_technical_name(value) {
        return false;
    }
    match kind {
        Kind::Password if number => {
            digits >= if tie >= Tie::Beside { 4 } else { 6 } && (tie > Tie::Near || digits <= 8)
        }
        Kind::Password => is_password(tie, value, quoted, after),
        Kind::Code if number => {
            (3..=8).contains(&digits)
                && (tie >= Tie::Told || digits >= if tie == Tie::Beside { 4 } else { 6 })
        }
        Kind::Code => {
            tie >= Tie::Told && (4..=10).contains(&value.len()) && mixes_letters_and_digits(value)
        }
        Kind::Token if !value.is_ascii() || value.contains(' ') => false,
        Kind::Token if tie == Tie::Near => value.len() >= 20 && is_random(value),
        Kind::Token => {
            (value.len() >= 16 && is_random(value))
                || is_uuid(value)
                || (tie >= Tie::Told
                    && value.len() >= if tie == Tie::Told { 12 } else { 8 }
                    && mixes_letters_and_digits(value))
        }
        Kind::Number => digits >= if tie == Tie::Near { 15 } else { 7 } && value.len() <= 34,
        Kind::Seed | Kind::Login => false,
    }
}

fn is_password(tie: Tie, value: &str, quoted: bool, after: &str) -> bool {
    let inner_symbol = value.bytes().filter(u8::is_ascii_alphanumeric).count() >= 3
        && value.trim_end_matches('!').contains(|c| "!@#$%^&*+".contains(c));
    let address = value.find('@').and_then(|at| super::email_around(value, at)).is_some();
    if value.is_ascii() && !value.contains(' ') && (mixes_letters_and_digits(value) || inner_symbol)
    {
        return match tie {
            Tie::Near => value.len() >= 8 && !address && !value.contains(['=', '/', '.']),
            Tie::Beside => value.len() >= 6 && !address,
            Tie::Told | Tie::Assigned => value.len() >= 4,
        };
    }
    let phrase = value.starts_with(is_han) && !(quoted && value.len() <= 18);
    if tie < Tie::Told || value.len() < 4 || phrase {
        return false;
    }
    // Before a colon, it names what the next word is the password of.
    if !quoted
        && after.strip_prefix(": ").is_some_and(|it| it.starts_with(|c: char| c.is_ascii_graphic()))
    {
        return false;
    }
    // Only letters: a password if it ends the clause and is no word that describes one.
    let next = after.trim_start_matches(' ');
    let ends_clause = !next.starts_with(char::is_alphanumeric) || (value.matches('-').count() >= 2);
    let endings =
        ["ed", "ing", "ly", "ble", "ive", "ous", "ful", "less", "al", "ent", "ant", "ion"];
    let describes =
        STATES.has(value) || (tie == Tie::Told && endings.iter().any(|end| value.ends_with(end)));
    let variable = value.contains('_') || value.to_ascii_lowercase().ends_with("password");
    quoted || (ends_clause && !describes && !variable && value.len() >= 5)
}

/// Twelve or more short plain words, or as many spaced Han characters.
fn seed_after(text: &str, label_end: usize) -> Option<Range<usize>> {
    static GRAMMAR: Lexicon = Lexicon::new("the|and|for|are|was|not|but|your|with|from|should|its");
    let window = head(&text[label_end..], 480);
    let (mut words, mut span) = (0, 0..0);
    for word in window.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        // In unspaced Chinese the first and last words touch the sentence around them.
        let latin = word.trim_matches(is_han);
        let listed = (3..=8).contains(&latin.len())
            && latin.bytes().all(|b| b.is_ascii_lowercase())
            && !GRAMMAR.has(latin);
        let new_sentence = words > 0 && text[span.end..start].starts_with(['.', '。', '?', '!']);
        let fits = listed || (word.len() == 3 && word.starts_with(is_han));
        if (!fits || new_sentence) && words >= 12 {
            break;
        }
        if !fits || new_sentence {
            words = 0;
        }
        if fits {
            let (start, len) =
                if listed { (start + word.find(latin)?, latin.len()) } else { (start, word.len()) };
            span = if words == 0 { start } else { span.start }..start + len;
            words += 1;
        }
    }
    (words >= 12
        && span.start < label_end + 2 * REACH_BYTES
        && !text[label_end..span.end].contains(MASK))
    .then_some(span)
}
