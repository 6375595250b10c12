//! `liltloom route` and `liltloom analysis`.

use std::path::PathBuf;

use clap::Subcommand;
use liltloom::{Structured, Work};

use super::layers::among;
use super::{Consent, Reading};
use crate::locale::t;

#[derive(Subcommand)]
pub(crate) enum Verb {
    #[command(about = t("查看通道、今天的用量和失败的工作", "Show the route, today's ledger and failed work"))]
    Status,
    #[command(about = t("使用一个兼容 OpenAI 的服务", "Use an OpenAI-compatible endpoint"))]
    Set {
        #[arg(help = t("地址，或 deepseek、ollama、openai、moonshot、zhipu、dashscope", "A URL, or deepseek, ollama, openai, moonshot, zhipu or dashscope"))]
        url: String,
        #[arg(help = t("模型名", "The model's name"))]
        model: String,
        #[arg(long, value_name = "NAME", help = t("存放密钥的环境变量；密钥本身不保存", "The environment variable that holds the key, which is never stored"))]
        key_env: Option<String>,
        #[arg(long, value_name = "MODEL", help = t("向量模型", "The model for embeddings"))]
        embedding_model: Option<String>,
        #[arg(long, ignore_case = true, value_parser = among(Structured::ALL), help = t("怎样要求 JSON", "How to ask for JSON"))]
        structured: Option<Structured>,
        #[arg(long, value_name = "JSON", help = t("加进每个请求的字段；null 去掉一个字段", "Fields to add to each request; null removes one"))]
        extra_body: Option<String>,
        #[arg(long, value_name = "N", requires = "output_price", help = t("每百万输入 token 的价格", "The price of a million tokens in"))]
        input_price: Option<f64>,
        #[arg(long, value_name = "N", requires = "input_price", help = t("每百万输出 token 的价格", "The price of a million tokens out"))]
        output_price: Option<f64>,
    },
    #[command(about = t("使用 DeepSeek Harness 里的一个模型", "Use one of DeepSeek Harness's models"))]
    Dsh {
        #[arg(help = t("provider 的名字", "The provider's name there"))]
        provider: String,
        #[arg(help = t("模型名", "The model's name"))]
        model: String,
    },
    #[command(about = t("去掉通道", "Remove the route"))]
    Off,
    #[command(about = t("发一次不含个人内容的调用", "Make one call, which holds nothing of yours"))]
    Test,
    #[command(about = t("调整每天的配额", "Change a daily quota"))]
    Quota {
        #[arg(ignore_case = true, value_parser = among(Work::ALL), help = t("哪种工作", "Of which work"))]
        work: Work,
        #[arg(long, help = t("调用次数", "Calls"))]
        calls: Option<u32>,
        #[arg(long, help = t("输入 token", "Tokens in"))]
        input_tokens: Option<u32>,
        #[arg(long, help = t("输出 token", "Tokens out"))]
        output_tokens: Option<u32>,
    },
    #[command(about = t("从聊天记录里重做失败的工作", "Redo failed work from the hosts' transcripts"))]
    Retry,
}

#[derive(Subcommand)]
pub(crate) enum Analysis {
    #[command(about = t("阅读说明并开启", "Read what is sent, and turn it on"))]
    On(Consent),
    #[command(about = t("关闭", "Turn it off"))]
    Off,
    #[command(about = t("分析这些文件，直到配额用完", "Analyse these files, for as long as the quota lasts"))]
    Run {
        #[arg(required = true, help = t("你的文字", "Your writing"))]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        reading: Reading,
    },
}
