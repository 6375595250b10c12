//! `context`.

use liltloom::ops::{Compress, Decompress, DeleteBlock, Handoff, ReadContext, SearchContext};
use liltloom::{Block, Entry, Pressure, Result};
use liltloom::{ContextStatus, Feature};

use super::Session;
use crate::args::Decoding;
use crate::args::context::Verb;
use crate::locale::t;
use crate::terminal::{DIM, inert, paint};
use crate::{files, words};

impl Session<'_> {
    pub(super) fn context(self, verb: Verb) -> Result<()> {
        match verb {
            Verb::Switch(switch) => self.switch(Feature::Context, switch),
            Verb::Status { session } => {
                let mut request = ReadContext::new();
                request.session_id = session;
                self.show(request, status)
            }
            Verb::Search { query, session, limit } => {
                let mut search = SearchContext::new(query.join(" "));
                (search.session_id, search.limit) = (session, limit);
                self.show(search, |found| {
                    let total = found.total;
                    let more = (total > found.hits.len()).then(|| {
                        say!(
                            "共 {total} 处；加 --limit 看更多。",
                            "{total} in all; --limit shows more."
                        )
                    });
                    words::items(
                        found
                            .hits
                            .iter()
                            .map(|hit| (&hit.block_id, hit.text.clone(), hit.role.clone())),
                        t("没有找到。", "Nothing was found."),
                    ) + &more.unwrap_or_default()
                })
            }
            Verb::Compress { file, summary, session } => {
                let messages: Vec<Entry> = serde_json::from_str(&files::read_text(&file, Decoding::default(), files::Most::Bytes(32 << 20))?).map_err(|error| {
                    let (name, line) = (file.display(), error.line());
                    refusal!(InvalidInput, "{name} 第 {line} 行不对：应是 JSON 数组，每项只有 role 和 text", "{name} is wrong at line {line}: it must be a JSON array of objects with just role and text")
                })?;
                let here = files::absolute(".".as_ref())?;
                self.show(Compress::new(session, summary, messages).workspace(here), |block| {
                    listed([block])
                })
            }
            Verb::Decompress(block) => self.show(Decompress::new(block.id), |unfolded| {
                unfolded
                    .messages
                    .iter()
                    .map(|it| format!("{}\n{}\n\n", paint(DIM, &it.role), inert(&it.text)))
                    .collect()
            }),
            Verb::Handoff { session, budget, copy } => {
                let mut request = Handoff::new();
                (request.session_id, request.budget_tokens) = (session, budget);
                let handoff = self.store.run(request)?;
                self.print_and_copy(&handoff, &handoff.text, copy)
            }
            Verb::Forget(block) => {
                self.show(DeleteBlock::new(block.id), |_| say!("已抹去。", "It is erased."))
            }
        }
    }
}

fn listed<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> String {
    let row = |block: &'a Block| {
        let (Block { messages, tokens, .. }, until) = (block, words::date(block.expires_at));
        let summary = liltloom_text::sentence::whole_graphemes(
            block.summary.as_ref().unwrap_or(&block.session_id),
            60,
        );
        (
            &block.id,
            summary.to_owned(),
            say!(
                "{messages} 条，{tokens} token，存到 {until}",
                "messages: {messages}, tokens: {tokens}, until {until}"
            ),
        )
    };
    words::items(blocks.into_iter().map(row), "")
}

fn status(status: &ContextStatus) -> String {
    let pressure =
        status.pressure.as_ref().map(|Pressure { tokens, window, assumed, session_id, .. }| {
            let assumed =
                if *assumed { t("，窗口是估计的", ", window assumed") } else { "" };
            format!(
                "{tokens}/{window} ({}%{assumed}) {session_id}",
                tokens.saturating_mul(100) / window
            )
        });
    words::facts([
        (t("上下文", "Context"), words::on_off(status.on).to_owned()),
        (t("窗口", "Window"), words::list(pressure)),
        (t("存档", "Blocks"), format!("{} ({})", status.blocks.len(), words::size(status.bytes))),
        (t("省下的 token", "Tokens saved"), status.saved_tokens.to_string()),
    ]) + &listed(status.blocks.iter().take(30))
}
