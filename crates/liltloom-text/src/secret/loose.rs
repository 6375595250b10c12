//! What looks like a secret, in a text that speaks of one anywhere.

use std::ops::Range;

use super::labelled::{PUBLIC_VALUES, UNITS};
use super::value::{
    is_placeholder, is_random, is_reference, is_technical_name, mixes_letters_and_digits,
};
use crate::span::lexicon::{Lexicon, head, tail};
use crate::span::span_in;

/// Beside these, a plain number may be the secret.
static NUMERIC: Lexicon = Lexicon::new(
    "password|passwords|passwd|pasword|passcode|passphrase|pwd|pw|pin|pins|puk|otp|2fa|mfa|cvv|cvc|combination|combo|keypad|lockbox|\
     unlock|unlocks|the code|code is|codes|code was|recovery key|authenticator|mima|密码|密碼|密马|口令|暗号|验证码|驗證碼|校验码|动态码|\
     安全码|提取码|取件码|恢复码|备用码|解锁|解鎖|锁屏|鎖屏|门禁|門禁|门锁|門鎖|保险柜|保险箱|保險箱|后三位|後三碼|\
     蜜码|通行码|通行碼|解压码|电子锁|電子鎖|车锁|单元门|钥匙盒|充值卡|位数|六位|四位|alarm|override|locked out|four digits|six digits|p/w",
);
static CREDENTIAL: Lexicon = Lexicon::new(
    "pass|creds|credential|credentials|wifi|wi-fi|hotspot|ssid|login|logins|log in|logged in|logging in|sign in|signed in|sudo|\
     账密|帳密|热点|无线|登录|登陆|登入|密钥|密鑰|秘钥|金鑰|授权码|激活码|序列号|要输|解压|加密|开机|keystore|kou ling",
);
/// These are everyday words in a program, so the value must be harder to guess.
static COMMON: Lexicon = Lexicon::new(
    "token|key|apikey|secret|auth|cookie|license|licence|account|username|root|admin|ssh|vpn|账号|帐号|帳號|用户名|令牌|凭证",
);
/// What these name is made of ordinary words.
static PHRASE: Lexicon = Lexicon::new(
    "passphrase|pass phrase|security answer|security question|secret word|safe word|secret answer|memorable word|密保|暗号|口令|加密短语|助记词|助記詞",
);
static TELLING: Lexicon = Lexicon::new("is|was|是|为|為|填的|:|：");
static COUNTED: Lexicon =
    Lexicon::new("port|line|error|errno|issue|status|version|端口|行|错误|报错|状态码|版本|第");

pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let (has_numeric, mut found) = (NUMERIC.occurs_in(text), phrases(text));
    let has_credential = has_numeric || CREDENTIAL.occurs_in(text) || text.contains(super::MASK);
    let is_named = has_credential || COMMON.occurs_in(text);

    let words = text.split(|c: char| !c.is_ascii_graphic() || "\"'`,;()[]{}<>|\\".contains(c));
    for word in words.filter(|word| word.len() >= 6 && !is_reference(word)) {
        let parts = word
            .split([':', '=', '/'])
            .map(|part| part.trim_end_matches(['.', '?']).trim_start_matches('-'));
        for part in
            parts.filter(|part| (is_named || is_made_up(part)) && is_password(part, has_credential))
        {
            let span = span_in(text, part);
            if !PUBLIC_VALUES.occurs_in(tail(&text[..span.start], 12)) {
                found.push(span);
            }
        }
    }
    found.extend(numbers(text).filter(|_| has_numeric));
    found
}

/// Words, a digit and a symbol in one run, as a site demands of a password and nothing else does.
fn is_made_up(word: &str) -> bool {
    let inside = word.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    inside.starts_with(|c: char| c.is_ascii_alphabetic())
        && inside.contains(|c: char| c.is_ascii_digit())
        && inside.contains(|c: char| c.is_ascii_uppercase())
        && inside.contains(['!', '$', '#', '*'])
        && !inside.contains(['.', '_'])
        && word.len() >= 10
}

fn is_password(word: &str, is_expected: bool) -> bool {
    let count = |is_counted: fn(&u8) -> bool| word.bytes().filter(is_counted).count();
    let (digits, capitals, small) =
        (count(u8::is_ascii_digit), count(u8::is_ascii_uppercase), count(u8::is_ascii_lowercase));
    let has_symbol =
        word.trim_end_matches('!').trim_matches('*').contains(|c| "!@#$%^&*+~".contains(c))
            && capitals + small >= 4;
    let is_file = word.rsplit_once('.').is_some_and(|(_, end)| {
        (1..=4).contains(&end.len()) && end.bytes().all(|b| b.is_ascii_lowercase())
    });
    let unit =
        word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').trim_start_matches('-');
    let is_amount = unit.len() < word.len()
        && ["ms", "s", "min", "bit", "bits", "digit", "px", "kb", "mb", "gb", "k", "ghz"]
            .contains(&&*unit.to_ascii_lowercase());
    let is_hard = is_random(word)
        || digits > 0
            && (has_symbol
                || word.ends_with('!')
                || capitals > 0 && small > 0 && digits > 1 && word.len() >= 10);
    (6..=200).contains(&word.len())
        && !(is_placeholder(word)
            || is_technical_name(word)
            || is_file
            || is_amount
            || word.starts_with('@'))
        && (is_hard || is_expected && (mixes_letters_and_digits(word) || has_symbol))
}

/// Runs of digits, with any spaces and dashes inside, that are no date, year or amount.
fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let runs = text
        .split(|c: char| !c.is_ascii_digit() && c != ' ' && c != '-')
        .map(|run| run.trim_matches([' ', '-']));
    runs.filter_map(|run| {
        let span = span_in(text, run);
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let digits = run.bytes().filter(u8::is_ascii_digit).count();
        let is_joined = before.ends_with(|c: char| c.is_ascii_alphabetic() || "_/$¥".contains(c))
            || after.starts_with(|c: char| c.is_ascii_alphabetic() || "_/%".contains(c))
            || before
                .strip_suffix(['.', ':'])
                .is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
        let is_date =
            run.split('-').map(str::len).eq([4, 2, 2]) || digits == 4 && run.starts_with("20");
        let is_counted = UNITS.starts(after.trim_start())
            || COUNTED.ends(before.trim_end_matches([' ', ':', '#', '是']));
        (digits >= 4 && !(is_joined || is_date || is_counted)).then_some(span)
    })
}

/// The rest of the clause in "the passphrase for my key is …".
fn phrases(text: &str) -> Vec<Range<usize>> {
    let phrase = |label: Range<usize>| {
        let clause =
            head(&text[label.end..], 200).split([',', '，', '。', '？', '?', '\n']).next()?;
        let told = label.end + TELLING.find_all(clause).next()?.end;
        let value = text[told..label.end + clause.len()].trim_matches([' ', ':', '：', '.']);

        let is_worded =
            value.split([' ', '-']).count() >= 3 || !value.is_ascii() && value.len() >= 12;
        (is_worded && !value.contains(super::MASK)).then(|| span_in(text, value))
    };
    PHRASE.find_all(text).filter_map(phrase).collect()
}
