//! The memory layer: notes with their sources and versions, and their vectors beside them.

pub(crate) mod ops;
pub(crate) mod types;

mod browse;
mod capture;
mod erase;
mod events;
mod export;
mod extraction;
mod import;
mod injection;
mod notes;
mod recall;
mod relevance;
mod replica;
mod scope;
mod state;
mod tool;
mod undo;
mod vectors;

use events::{MemoryEvent, NoteSource, StoredNote};
pub(crate) use export::MemorySection as Exported;
use state::{Entry, Memory};
use vectors::{VectorEvent, Vectors};

use crate::capture::Permit;
use crate::control::Control;
use crate::engine::{Profile, Selector, Store, Transaction, Visitor};
use crate::error::Result;
use crate::layer::{self, Contribution, Injection, Layer, Prompt, Reply, Setting, ToolCall};
use crate::locale::Phrase;
use crate::operation::Listed;
use crate::review::Reviewer;
use crate::{Feature, Limit, ReplyObserved, Tool, ToolReply, Work};

pub(super) const LAYER: MemoryLayer = MemoryLayer;

pub(super) struct MemoryLayer;

pub(super) fn each_journal(visitor: &mut impl Visitor) -> Result<()> {
    visitor.visit::<Memory>()?;
    visitor.visit::<Vectors>()
}

impl Profile {
    fn memory(&self) -> &Memory {
        self.state()
    }

    fn vectors(&self) -> &Vectors {
        self.state()
    }
}

impl Layer for MemoryLayer {
    fn feature(&self) -> Feature {
        Feature::Memory
    }

    fn disclosure(&self, feature: Feature, control: &Control) -> Phrase {
        let wait = control.limit(Limit::RelevanceMillis);
        match feature {
            Feature::Tags => phrase!(
            "每次对话开始时，请模型在回答末尾用标签写下决定、约束和结论。\n- 它们存为助手所记，从不算作你的话。",
            "At the start of each conversation, the model is asked to end answers with tags that hold decisions, constraints and conclusions.\n- They are stored as the assistant's, and never as your words."
        ),
            Feature::Extraction => control.disclose_sending(Work::Extraction, phrase!(
                "每轮对话之后，让一个模型在后台从你的话里提取值得记住的事。\n- 发送什么：你今后输入的文字，和与之相关的几条笔记。",
                "After each turn, a model picks what is worth remembering from your words, in the background.\n- What is sent: what you type from now on, and a few notes that bear on it."
            )),
            Feature::Relevance => control.disclose_sending(Work::Relevance, phrase!(
                "让一个模型判断找到的笔记是否真的有用；提问最多因此多等 {wait} 毫秒。\n- 发送什么：你的提问，和至多 12 条候选笔记。",
                "A model judges whether the notes found really help. A prompt waits for it at most {wait} ms.\n- What is sent: your prompt, and up to 12 candidate notes."
            )),
            Feature::Embedding => control.disclose_sending(Work::Embedding, phrase!(
                "用通道的向量模型按意思搜索笔记。\n- 发送什么：每条笔记，和每次搜索的词。",
                "Searches find notes by meaning, through the route's embedding model.\n- What is sent: every note, and every search."
            )),
            _ => phrase!(
            "记忆会记下你要它记住的事，并在用得上时告诉模型。\n\
             - 保存什么：你说「记住…」的那句话、你添加或导入的笔记、模型用工具记下的（标为助手所记），连同出处、时间和旧版本。含密钥的不存。\n\
             - 去向：以明文存在本机。置顶的、与你的提问相关的笔记会随提问交给你正在用的模型，它也能自己搜索。\n\
             - 私密的对话和文件夹不记也不取。忘掉一条，就连历史一起抹去；模型替你忘掉的，先停用 3 天，以便撤销。",
            "Memory keeps what you ask it to, and tells a model when it matters.\n\
             - What: the sentence in which you say “remember…”, notes that you add or import, and those a model adds (marked as the assistant's), each with its source, time and earlier versions. Nothing with a secret.\n\
             - Where: in plain text on this machine. Pinned notes, and those that bear on a prompt, go with it to the model that you are using, which can also search them.\n\
             - Private conversations and folders are left out. Forgetting a note erases its history too. One that a model forgets for you is first out of use for 3 days, so that you can undo it."
        ),
        }
    }

    fn operations(&self) -> &'static [Listed] {
        ops::OPERATIONS
    }

    fn tool(&self) -> Tool {
        layer::tool::<tool::Arguments>("memory", tool::ABOUT, false)
    }

    fn call(&self, call: &ToolCall<'_>) -> Result<ToolReply> {
        tool::run(call, call.arguments()?).map(ToolReply::plain)
    }

    fn erase(&self, transaction: &mut Transaction<'_>, selector: &Selector<'_>) -> usize {
        erase::selected(transaction, selector)
    }

    fn empty(&self, transaction: &mut Transaction<'_>) {
        transaction.empty::<Memory>();
        transaction.empty::<Vectors>();
    }

    fn capture(
        &self,
        transaction: &mut Transaction<'_>,
        permit: Permit<'_>,
        setting: Setting<'_>,
    ) -> Result<Vec<Phrase>> {
        capture::requests(transaction, permit, setting)
    }

    fn obey(&self, transaction: &mut Transaction<'_>, prompt: Prompt<'_>) -> Vec<Phrase> {
        scope::note_named(transaction, prompt);
        erase::as_asked(transaction, prompt)
    }

    fn read_reply(
        &self,
        transaction: &mut Transaction<'_>,
        reply: &Reply<'_>,
        observed: &mut ReplyObserved,
    ) -> Result<()> {
        observed.notes = capture::tags(transaction, reply)?;
        Ok(())
    }

    fn receipt(&self, profile: &Profile, id: &str) -> Option<Phrase> {
        Some(undo::receipt(profile, id))
    }

    fn is_due(&self, profile: &Profile) -> bool {
        undo::is_due(profile)
    }

    fn upkeep(&self, transaction: &mut Transaction<'_>, _: bool) {
        undo::is_due(transaction).then(|| undo::erase_what_is_due(transaction));
    }

    fn reviewer(&self) -> Option<&'static dyn Reviewer> {
        Some(&extraction::Extraction)
    }

    fn open(&self, transaction: &mut Transaction<'_>, injection: &mut Injection<'_>) {
        injection::opening(transaction, injection);
    }

    fn contribute(&self, store: &Store, prompt: Prompt<'_>) -> Result<Option<Contribution>> {
        injection::recalled(store, prompt)
    }
}
