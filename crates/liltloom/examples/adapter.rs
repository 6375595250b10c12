//! What a host's adapter does in each turn: ask whether to inject, then learn from the prompt.
//!
//! `cargo run -p liltloom --example adapter`

use liltloom::ops::{BeginTurn, EndTurn, Message};
use liltloom::{Options, Result, Store};

const SESSION: &str = "conversation-1";
const PROMPTS: [&str; 6] = [
    "其实这个方案还行啦，就是时间有点紧～",
    "预算那块儿再看看吧，感觉不太够呢",
    "先别急着发，等我改完哈～",
    "这个报错啥意思呀\n```\nerror[E0382]: borrow of moved value\n```",
    "按我的风格写条消息，说会议改到周五",
    "这次不要用我的风格，写正式一点",
];

fn main() -> Result<()> {
    // A real adapter opens the user's folder with `Store::open`.
    let store = Store::in_memory(Options::default());
    for prompt in PROMPTS {
        let turn = store.run(BeginTurn::new(SESSION, prompt))?;
        println!("{:?}: {}", prompt.lines().next().unwrap_or_default(), turn.intent);
        if let Some(context) = turn.context {
            println!("{context}");
        }
        // The host calls its model here, with the context before the prompt.
        store.run(Message::new(prompt))?;
        store.run(EndTurn::new(SESSION))?;
    }
    Ok(())
}
