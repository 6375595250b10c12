//! The argument parser's help and complaints, in the user's language.

use clap::error::{ContextKind, ErrorKind};
use liltloom::Locale;

use crate::locale;

const HELP: [(&str, &str); 10] = [
    ("Usage:", "用法："),
    ("Commands:", "命令："),
    ("Arguments:", "参数："),
    ("Options:", "选项："),
    ("Possible values:", "可选："),
    ("[possible values: ", "[可选："),
    ("[default: ", "[默认："),
    ("Print this message or the help of the given subcommand(s)", "显示一个命令的帮助"),
    ("Print help", "显示帮助"),
    ("Print version", "显示版本"),
];

pub fn worded(error: &clap::Error) -> String {
    let english = error.to_string();
    if locale::current() == Locale::En {
        return english;
    }
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let [argument, value, command, earlier] = [
        ContextKind::InvalidArg,
        ContextKind::InvalidValue,
        ContextKind::InvalidSubcommand,
        ContextKind::PriorArg,
    ]
    .map(part);
    let cause = match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
        | ErrorKind::DisplayVersion => {
            let help = english
                .replace(" (see more with '--help')", "")
                .replace(" (see a summary with '-h')", "");
            return HELP.iter().fold(help, |help, (en, zh)| help.replace(en, zh));
        }
        ErrorKind::InvalidSubcommand => format!("没有 {command} 这个命令"),
        ErrorKind::MissingSubcommand => "还缺一个命令".to_owned(),
        ErrorKind::UnknownArgument => format!("不认识 {argument}"),
        ErrorKind::MissingRequiredArgument => format!("还缺 {argument}"),
        ErrorKind::ArgumentConflict if argument == earlier => format!("{argument} 只能用一次"),
        ErrorKind::ArgumentConflict => format!("{argument} 不能和 {earlier} 一起用"),
        ErrorKind::InvalidValue if value.is_empty() => format!("{argument} 后面要有一个值"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            format!("{argument} 不能是 {value}")
        }
        _ => format!("{argument} 的写法不对"),
    };
    let reason = std::error::Error::source(error).map(|source| {
        match source.downcast_ref::<liltloom::Error>() {
            Some(ours) => ours.clone().in_locale(Locale::Zh).to_string(),
            None if source.is::<std::num::ParseIntError>()
                || source.is::<std::num::ParseFloatError>() =>
            {
                "应是一个合适的数".to_owned()
            }
            None => source.to_string(),
        }
    });
    let hints = [
        ("可选：", ContextKind::ValidValue),
        ("是不是想用：", ContextKind::SuggestedSubcommand),
        ("是不是想用：", ContextKind::SuggestedArg),
        ("用法：", ContextKind::Usage),
    ];
    let hints =
        hints.into_iter().map(|(label, kind)| (label, part(kind))).filter(|it| !it.1.is_empty());
    let lines = reason
        .into_iter()
        .chain(hints.map(|(label, text)| format!("{label}{}", text.trim_start_matches("Usage: "))));
    lines.fold(format!("错误：{cause}\n"), |all, line| format!("{all}  {line}\n"))
        + "  加 --help 看详情。\n"
}
