//! `preview`, `use` and `off`.

use liltloom::ops::{Activate, Compile, Deactivate, ExplainPacket, ReadPortrait};
use liltloom::{ActivationScope, LeftOut, NEXT_SESSION, Omission, Part, Preview, short_id};
use liltloom::{CompileRequest, Depth, Packet, Result};

use super::Session;
use crate::args::{PacketArguments, PacketWord};
use crate::locale::{several, t};
use crate::terminal::{DIM, inert, paint};
use crate::{clipboard, files, words};

/// A packet with fewer rules than this is worth the time it takes to say why.
const FEW_RULES: usize = 12;

const MOST_NAMED: usize = 40;

impl Session<'_> {
    /// For a text that is to be pasted somewhere, and the reply that it came in.
    pub(super) fn print_and_copy(
        self,
        reply: &impl serde::Serialize,
        text: &str,
        copies: bool,
    ) -> Result<()> {
        if copies {
            self.terminal.remark(clipboard::copy(text)?);
        }
        match self.terminal.json {
            true => self.terminal.show(reply, |_| String::new()),
            false => self.terminal.print_exactly(text),
        }
    }

    pub(super) fn preview(
        self,
        arguments: &PacketArguments,
        copies: bool,
        is_short: bool,
    ) -> Result<()> {
        let mut request = request(arguments)?.short(is_short);
        // A host logs what a command says.
        request.depth = request.depth.or(self.terminal.captured.map(|_| Depth::Basic));
        let print = |packet: &Packet| {
            self.print_and_copy(packet, &packet.rendered_context, copies && !packet.is_empty())
        };
        if self.terminal.json {
            return print(&self.store.run(Compile::new().request(request))?);
        }
        let preview = self.store.run(ExplainPacket::new().request(request.clone()))?;
        let packet = &preview.packet;
        print(packet)?;

        let (rules, tokens, budget) =
            (packet.selected_preference_ids.len(), packet.estimated_tokens, packet.token_budget);
        let counted = several(rules, "条规则", "rule");
        self.terminal.remark(&say!(
            "{counted}，{tokens}/{budget} token。",
            "{counted}, {tokens} of {budget} tokens."
        ));
        omissions(&preview).iter().for_each(|line| self.terminal.remark(line));
        let lacks = |part| preview.left_out.iter().all(|left| left.part != part);
        if request.depth == Some(Depth::Deep)
            && packet.exemplars.is_empty()
            && lacks(Part::Exemplar)
        {
            self.terminal.remark(t(
                "没有适用的原文片段。片段取自开启之后学习的文字；属于某个工作区的要加 --workspace。",
                "No excerpt applies. They come from what is learned while Deep Style is on, and a workspace's need --workspace.",
            ));
        }
        if request.include_self_context == Some(true)
            && packet.self_context.is_none()
            && lacks(Part::SelfDescription)
        {
            self.terminal.remark(t(
                "还没有自述。用 `liltloom self 文字` 写一段。",
                "There is no self description. Write one with `liltloom self TEXT`.",
            ));
        }
        if let Some(hint) = &preview.hint {
            self.terminal.remark(hint);
        } else if rules < FEW_RULES && request.as_voice.is_none() && lacks(Part::Rule) {
            let portrait = ReadPortrait::new().writing(preview.writing).register(packet.register);
            let needed = self.store.run(portrait)?.messages_needed;
            if needed > 0 {
                self.terminal.remark(&words::shortfall(needed));
            }
        }
        Ok(())
    }

    pub(super) fn activate(
        self,
        arguments: &PacketArguments,
        session: Option<String>,
    ) -> Result<()> {
        let lasts = arguments.words.contains(&PacketWord::Session);
        let scope = if lasts { ActivationScope::Session } else { ActivationScope::NextResponse };
        let mut activate = Activate::new().request(request(arguments)?).scope(scope);
        activate.session_id = session;
        self.terminal.show(&self.store.run(activate)?, |activation| {
            let id = inert(&activation.session_id);
            let conversation = if id == NEXT_SESSION {
                say!("下一个发消息的会话", "The next conversation to send a prompt")
            } else {
                say!("会话 {id} ", "Conversation {id}")
            };
            let summary = match lasts {
                true => say!(
                    "{conversation}会一直使用这个风格包，直到 `liltloom off`。",
                    "{conversation} gets this packet until `liltloom off`."
                ),
                false => say!(
                    "{conversation}的下一次回复会使用这个风格包。",
                    "{conversation} gets this packet for one response."
                ),
            };
            // A host logs what a command says, and the packet may hold private excerpts.
            if self.terminal.captured.is_some() {
                let rules =
                    several(activation.packet.selected_preference_ids.len(), "条规则", "rule");
                return match lasts {
                    true => say!(
                        "本会话会一直使用你的风格（{rules}），直到 /liltloom off。",
                        "This conversation uses your style ({rules}) until /liltloom off."
                    ),
                    false => say!(
                        "下一次回复会使用你的风格（{rules}）。",
                        "The next response uses your style ({rules})."
                    ),
                };
            }
            let hint = activation.hint.as_ref().map(|hint| format!("\n{hint}")).unwrap_or_default();
            format!("{}\n{summary}{hint}", paint(DIM, &activation.packet.rendered_context))
        })
    }

    pub(super) fn deactivate(self, session: Option<String>) -> Result<()> {
        let mut deactivate = Deactivate::new();
        deactivate.session_id = session;
        let is_automatic = self.store.run(liltloom::ops::ReadSettings::new())?.invocation_mode
            == liltloom::Mode::ConfiguredAuto;
        self.terminal.show(&self.store.run(deactivate)?, |reply| match reply.deactivated {
            _ if is_automatic => say!(
                "自动模式的文件夹里仍会使用你的风格；`liltloom mode explicit` 可以关掉。别处已停止。",
                "Your style stays on in the automatic mode's folders, until `liltloom mode explicit`. Elsewhere it is off."
            ),
            true => say!("已停止使用你的风格。", "Your style is off."),
            false => say!("本来就没有开启。", "It was not on."),
        })
    }
}

fn request(arguments: &PacketArguments) -> Result<CompileRequest> {
    let mut request = CompileRequest::new();
    for word in &arguments.words {
        match *word {
            PacketWord::Register(register)
                if request.register.replace(register).is_some_and(|other| other != register) =>
            {
                return Err(refusal!(InvalidRequest, "只能指定一个文体", "name only one register"));
            }
            PacketWord::Deep => request.depth = Some(Depth::Deep),
            PacketWord::WithSelf => request.include_self_context = Some(true),
            PacketWord::Register(_) | PacketWord::Session => {}
        }
    }
    (request.purpose, request.budget_tokens, request.writing) =
        (arguments.purpose, arguments.budget, arguments.writing);
    request.workspace = arguments.workspace.as_deref().map(files::absolute).transpose()?;
    request.as_voice.clone_from(&arguments.voice.as_voice);
    Ok(request)
}

/// One line for each reason.
fn omissions(preview: &Preview) -> Vec<String> {
    let name = |left: &LeftOut| match (left.part, left.id.as_deref().map(short_id)) {
        (Part::Exemplar, Some(id)) => say!("片段 {id}", "excerpt {id}"),
        (_, Some(id)) => id,
        (_, None) => say!("自述", "the self description"),
    };
    let reasons = [
        (Omission::Cut, t("只放下了前几句：", "Cut at a sentence end: ")),
        (Omission::Budget, t("预算不够，没有放入：", "Left out for the budget: ")),
        (Omission::Displaced, t("让位给你自己的规则：", "Gave way to a rule of your own: ")),
    ];
    let line = |(reason, label): (Omission, &str)| {
        let mut all = preview.left_out.iter().filter(|left| left.reason == reason);
        let mut names: Vec<String> = all.by_ref().take(MOST_NAMED).map(name).collect();
        if let more @ 1.. = all.count() {
            names.push(say!("还有 {more} 项", "and {more} more"));
        }
        (!names.is_empty()).then(|| format!("{label}{}", names.join(t("、", ", "))))
    };
    reasons.into_iter().filter_map(line).collect()
}
