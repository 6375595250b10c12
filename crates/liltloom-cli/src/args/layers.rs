//! What the layers' command lines share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use liltloom::Limit;

use super::{Consent, Excerpts, Switch};
use crate::locale::t;

#[derive(Subcommand)]
pub(crate) enum LayerSwitch {
    #[command(about = t("阅读说明并开启", "Read what it keeps, and turn it on"))]
    On(Consent),
    #[command(about = t("关闭，并保留或删除已有内容", "Turn it off, and keep or delete what it holds"))]
    Off {
        #[arg(ignore_case = true, help = t("保留还是删除", "Which of the two"))]
        data: Excerpts,
    },
}

#[derive(Args)]
pub(crate) struct Private {
    #[arg(ignore_case = true, help = t("不写则列出", "With neither, list what is private"))]
    pub(crate) switch: Option<Switch>,
    #[arg(long, value_name = "DIR", help = t("哪个文件夹（默认：当前的）", "The folder (default: the current one)"))]
    pub(crate) workspace: Option<PathBuf>,
    #[arg(long, value_name = "ID", conflicts_with = "workspace", help = t("哪个对话", "A conversation instead"))]
    pub(crate) session: Option<String>,
}

#[derive(Args)]
pub(crate) struct SetLimit {
    #[arg(requires = "value", ignore_case = true, value_parser = among(Limit::ALL), help = t("不写则列出", "With none, list them"))]
    pub(crate) limit: Option<Limit>,
    #[arg(help = t("新的值", "Its new value"))]
    pub(crate) value: Option<u32>,
}

/// One of the library's names, listed in the help and in completions.
pub(crate) fn among<T>(all: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + ToString + Send + Sync,
{
    PossibleValuesParser::new(all.iter().map(T::to_string)).map(|name: String| {
        *all.iter()
            .find(|it| it.to_string().eq_ignore_ascii_case(&name))
            .expect("clap has checked it")
    })
}
