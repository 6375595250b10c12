//! Text that organisations write: SMS notices, licences and legal footers.

use super::Reason;
use super::introduced::material_end;
use super::lexicon::{Lexicon, head, tail};
use super::line::{Line, drop_all, paragraph_end};
use crate::script::is_han;

static NOTICE_WORDS: Lexicon = Lexicon::new(
    "尊敬的|您的|您已|您有|您于|您尾号|您好|亲爱的|親愛的|验证码|驗證碼|取件码|取件碼|退订|退訂|拒收请|请勿|請勿|详询|点击|點擊|\
     余额|账单|包裹|温馨提示",
);
static UNSUBSCRIBE: Lexicon = Lexicon::new(
    "reply stop|text stop|txt stop|data rates may apply|回t退订|回td退订|回复td退订|回复t退订|拒收请回复|退订回",
);
static BOILERPLATE: Lexicon = Lexicon::new(
    "permission is hereby granted|the above copyright notice|the software is provided|this software is provided|\
     licensed under the apache|redistribution and use in source|redistributions of source|redistributions in binary|\
     this program is free software|this program is distributed in the hope|you should have received a copy|\
     unless required by applicable law|you may not use this file except|you may obtain a copy of|\
     this source code form is subject|everyone is permitted to copy|permission to use, copy|spdx-license-identifier|\
     copyright (c)|copyright ©|©|all rights reserved|this is free and unencumbered|this email and any|\
     this e-mail and any|this message is intended only|confidentiality notice|if you are not the intended recipient|\
     you are receiving this email|this is an automated message|lorem ipsum dolor|版权所有|版權所有|版权声明|版權聲明|\
     免责声明|免責聲明|本邮件及其附件|本郵件及其附件|此邮件由系统|著作权归作者所有|特此免费授予|本软件按|未经授权，|未经许可，",
);
static LICENCE_TITLES: Lexicon = Lexicon::new(
    "mit license|the mit license (mit)|apache license|gnu general public license|gnu lesser general public license|\
     gnu affero general public license|bsd 3-clause license|bsd 2-clause license|isc license|\
     mozilla public license version 2.0",
);

pub(super) fn mark(lines: &mut [Line]) {
    for at in 0..lines.len() {
        if !lines[at].is_open() {
            continue;
        }
        let body = lines[at].body;
        let start = body.trim_start_matches(['/', '*', '#', ' ', '【']);
        let dated_copyright =
            start.strip_prefix("Copyright ").is_some_and(|rest| rest.starts_with(['1', '2']));
        if is_sms(body) {
            lines[at].dropped = Some(Reason::Quotation);
        } else if LICENCE_TITLES.has(start) && lines.len() > at + 2 {
            let end = material_end(lines, at);
            drop_all(&mut lines[at..end], Reason::Pasted);
        } else if dated_copyright || is_boilerplate(start) {
            let end = material_end(&lines[..paragraph_end(lines, at)], at);
            drop_all(&mut lines[at..end], Reason::Pasted);
        }
    }
}

/// “版权所有” and its like also begin ordinary sentences, where more Han follows at once.
fn is_boilerplate(body: &str) -> bool {
    BOILERPLATE.strip(body).is_some_and(|rest| {
        !(body.starts_with("版") || body.starts_with("免")) || !rest.starts_with(is_han)
    })
}

/// Mainland senders must sign with 【name】, at either end.
fn is_sms(body: &str) -> bool {
    let signed = (body.starts_with('【') && head(body, 48).contains('】'))
        || (body.ends_with('】') && tail(body, 48).contains('【'));
    let addressed = body.starts_with("尊敬的客户") || body.starts_with("尊敬的用户");
    let quoted_inside = !signed && body.contains("【");
    ((signed || addressed)
        && NOTICE_WORDS.occurs_in(body)
        && !body.replace("我行", "").replace("我司", "").replace("我们", "").contains('我'))
        || (!quoted_inside && body.len() > 60 && UNSUBSCRIBE.occurs_in(tail(body, 48)))
}
