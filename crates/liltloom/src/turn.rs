//! A turn: privacy first, then the style, then whatever the opt-in layers keep and add.

use liltloom_sense::privacy::Stance;

use crate::authorization::{self, delivery};
use crate::capture::{Gate, Parsed, Way, privacy};
use crate::conversation::{ConversationEvent, another_partner};
use crate::engine::{Profile, Store, Transaction};
use crate::error::{Error, Result, check_session, checked_option};
use crate::layer::{Contribution, Injection, Layer, Prompt, Reply, Setting, TurnPermit};
use crate::learning::analysis::Analysis;
use crate::locale::Phrase;
use crate::requests::{
    BeginTurn, EndTurn, Message, NoteCompaction, ObserveReply, RestorePacket, ReviewTurns,
};
use crate::review::{self, Reviewer};
use crate::{
    Code, Feature, ReplyObserved, Restored, Reviewed, Slot, Turn, TurnEnded, Writing, layers,
    workspace,
};

pub(crate) fn begin(store: &Store, request: BeginTurn) -> Result<Turn> {
    check_session(&request.session_id)?;
    let message = Message::new(&request.text).session_id(&request.session_id);
    let parsed = Parsed::of(Message { workspace: request.workspace.clone(), ..message })?;
    let is_command = authorization::turn::is_command(&request.text);
    let mut notices =
        Vec::from_iter(if is_command { None } else { privacy::hear(store, &parsed)? });
    let receipt = notices.first().cloned();

    let mut turn = match authorization::turn::begin(store, &request) {
        Err(error) if parsed.stance != Stance::Open && is_the_stores_fault(&error) => {
            Turn { unrecorded: true, ..Turn::plain(crate::Intent::None, None) }
        }
        turn => turn?,
    };
    let layered = if is_command {
        Ok(None)
    } else {
        with_layers(store, &request, &parsed, receipt, &mut turn)
    };
    match layered {
        Err(error) if is_the_stores_fault(&error) => {
            turn.unrecorded = true;
            (error.code() == Code::StoreBusy).then(|| privacy::note_later(store, &parsed).ok());
            notices.extend(failure_notice(&parsed, &error));
        }
        layered => notices.extend(layered?.unwrap_or_default()),
    }
    let notices =
        turn.notice.take().into_iter().chain(notices.into_iter().map(|it| store.locale().pick(it)));
    turn.notice = notices.reduce(|all, next| format!("{all}\n{next}"));
    if request.apart != Some(true) {
        turn.context = joined(turn.context, turn.reference.take());
    }
    Ok(turn)
}

fn is_the_stores_fault(error: &Error) -> bool {
    matches!(error.code(), Code::StoreBusy | Code::StoreUnavailable | Code::StoreCorrupt)
}

/// A request to remember is caught up with at the end of a busy turn. One to forget is not.
fn failure_notice(parsed: &Parsed, error: &Error) -> Option<Phrase> {
    let [zh, en] = error.messages();
    match parsed.stance {
        Stance::Forget => Some(phrase!(
            "没有忘掉，什么都没有删：{zh}。运行 liltloom doctor 查看。",
            "Nothing was forgotten: {en}. Run liltloom doctor."
        )),
        _ if error.code() == Code::StoreBusy || parsed.requests().is_empty() => None,
        _ => Some(phrase!(
            "语织没能记下：{zh}。运行 liltloom doctor 查看。",
            "Liltloom could not record that: {en}. Run liltloom doctor."
        )),
    }
}

fn joined(first: Option<String>, second: Option<String>) -> Option<String> {
    first.into_iter().chain(second).reduce(|first, second| format!("{first}\n{second}"))
}

/// Adds to the turn's `reference`, and gives what to tell the user.
fn with_layers(
    store: &Store,
    request: &BeginTurn,
    parsed: &Parsed,
    receipt: Option<Phrase>,
    turn: &mut Turn,
) -> Result<Option<Vec<Phrase>>> {
    let session = request.session_id.as_str();
    let Some((layers, writing, urgent)) = store.read(|profile| {
        turn.review = is_reviewed(profile, session);
        Ok(profile.control().follows_turns().then(|| {
            let layers = layers::that_are_on(profile.control());
            let writing = Writing::of(parsed.words())
                .unwrap_or(store.locale().pick([Writing::Zh, Writing::En]));
            let urgent = layers.iter().find_map(|layer| layer.urgent(profile, parsed, writing));
            (layers, writing, urgent)
        }))
    })?
    else {
        return Ok(None);
    };
    let is_grave = urgent.as_ref().is_some_and(|it| it.1);
    turn.reference = urgent.map(|it| it.0);
    let taken =
        [&turn.context, &turn.reference].into_iter().flatten().map(|text| text.len() + 1).sum();
    let mut injection = Injection::new(
        session,
        writing,
        request.max_bytes.unwrap_or(usize::MAX).saturating_sub(taken),
    );
    injection.is_trimmed = request.apart == Some(true);

    let named = request
        .partner
        .as_deref()
        .filter(|it| !it.trim().is_empty())
        .map(|it| another_partner(Some(it)))
        .transpose()?;
    let scene = checked_option("scene", request.scene.as_deref(), 200)?;
    let messages = std::slice::from_ref(parsed);
    let (is_in_private_folder, is_private, partner, permit) = store.read(|profile| {
        let partner = named.unwrap_or_else(|| profile.conversation(session).partner.clone());
        let permit = Gate::new(Way::Prompt).judge(profile, messages)[0].ok();
        Ok((
            profile.is_private(None, parsed.workspace()),
            profile.is_private(Some(session), None),
            partner,
            permit,
        ))
    })?;
    if is_in_private_folder {
        return Ok(None);
    }
    let prompt = Prompt {
        session,
        parsed,
        permit,
        setting: Setting { workspace: parsed.workspace(), partner: partner.as_deref() },
    };
    let contributions = layers
        .iter()
        .filter(|_| !is_private)
        .filter_map(|layer| layer.contribute(store, prompt).transpose());
    let contributions: Vec<Contribution> = contributions.collect::<Result<_>>()?;

    let (reference, receipts) = store.append(|transaction| {
        // A tool's call over MCP is known to be a private conversation's only by this.
        transaction
            .note(session, ConversationEvent::TurnBegun(parsed.workspace().map(str::to_owned)));
        let layers = layers::that_are_on(transaction.control());
        if !transaction.is_private(Some(session), None) {
            transaction.bind(
                session,
                partner.clone(),
                scene.or(transaction.conversation(session).scene.clone()),
            );
            if let Some(packet) = &turn.context {
                let tokens = liltloom_text::tokens::count(packet) as u64;
                transaction
                    .note(session, ConversationEvent::Injected((Slot::Style, tokens, Vec::new())));
            }
            let prompt = Prompt {
                permit: Gate::new(Way::Prompt).admit(transaction, messages)[0].ok(),
                ..prompt
            };
            for layer in &layers {
                injection.receipts.extend(layer.obey(transaction, prompt));
                let captured =
                    prompt.permit.map(|permit| layer.capture(transaction, permit, prompt.setting));
                injection.receipts.extend(captured.transpose()?.unwrap_or_default());
            }
            open(transaction, &layers, &mut injection);
            contributions.into_iter().for_each(|add| add(transaction, &mut injection));
            if !is_grave
                && parsed.stance == Stance::Open
                && !parsed.words().is_empty()
                && transaction.may_remind()
            {
                let due = layers
                    .iter()
                    .filter_map(|layer| layer.reminder(transaction, prompt))
                    .max_by_key(|it| it.0);
                due.into_iter().for_each(|(_, remind)| remind(transaction, &mut injection));
            }
        }
        let receipts = [receipts(transaction, session), injection.receipts.clone()].concat();
        injection.receipts.extend(receipt);
        Ok((injection.finish(transaction), receipts))
    })?;
    turn.reference = joined(reference, turn.reference.take());
    Ok(Some(receipts))
}

fn receipts(transaction: &mut Transaction<'_>, session: &str) -> Vec<Phrase> {
    let waiting = transaction.take_receipts(session);
    let worded = |(feature, id): (Feature, String)| {
        layers::ALL.iter().find(|it| it.feature() == feature)?.receipt(transaction, &id)
    };
    waiting.into_iter().filter_map(worded).collect()
}

fn open(transaction: &mut Transaction<'_>, layers: &[&dyn Layer], injection: &mut Injection<'_>) {
    layers.iter().for_each(|layer| layer.open(transaction, injection));
    if !transaction.conversation(injection.session).is_opened {
        transaction.note(injection.session, ConversationEvent::Opened(()));
    }
}

pub(crate) fn end(store: &Store, request: EndTurn) -> Result<TurnEnded> {
    let spent = authorization::turn::end(store, &request.session_id)?;
    let (review, is_due) = store.read(|profile| {
        let is_due =
            !profile.inbox().is_empty() || layers::ALL.iter().any(|layer| layer.is_due(profile));
        Ok((is_reviewed(profile, &request.session_id), is_due))
    })?;
    is_due.then(|| store.write(|_| Ok(()))).transpose()?;
    let session = &request.session_id;
    let tells = request.with_receipts == Some(true)
        && store.read(|it| Ok(it.control().has_a_layer() && it.owes_receipts(session)))?;
    let lines = tells.then(|| store.append(|it| Ok(receipts(it, session)))).transpose()?;
    let lines = lines.into_iter().flatten().map(|it| store.locale().pick(it));
    Ok(TurnEnded { spent, review, notice: lines.reduce(|all, next| format!("{all}\n{next}")) })
}

fn reviewers() -> impl Iterator<Item = &'static dyn Reviewer> {
    layers::ALL.iter().filter_map(|layer| layer.reviewer()).chain([&Analysis as &dyn Reviewer])
}

fn is_reviewed(profile: &Profile, session: &str) -> bool {
    let is_on =
        reviewers().filter_map(|it| it.work().feature()).any(|it| profile.control().is_on(it));
    is_on && profile.control().is_learning() && !profile.is_private(Some(session), None)
}

pub(crate) fn review(store: &Store, request: ReviewTurns) -> Result<Reviewed> {
    let mut reviewed = Reviewed::default();
    reviewers().try_for_each(|reviewer| review::due(store, reviewer, &request, &mut reviewed))?;
    Ok(reviewed)
}

pub(crate) fn observe_reply(store: &Store, request: ObserveReply) -> Result<ReplyObserved> {
    let (session, workspace) =
        (request.session_id.as_str(), workspace::checked(request.workspace.as_deref())?);
    check_session(session)?;
    let mut observed = ReplyObserved { notes: 0, corrected: false };
    if store.read(|it| {
        Ok(!it.control().has_a_layer() || it.is_private(Some(session), workspace.as_deref()))
    })? {
        return Ok(observed);
    }
    store.append(|transaction| {
        let partner = transaction.conversation(session).partner.clone();
        let setting = Setting { workspace: workspace.as_deref(), partner: partner.as_deref() };
        let permit = TurnPermit::of(transaction, Some(session), setting.workspace).ok();
        let reply = Reply { session, text: &request.text, setting, permit };
        layers::that_are_on(transaction.control())
            .iter()
            .try_for_each(|it| it.read_reply(transaction, &reply, &mut observed))
    })?;
    Ok(observed)
}

fn is_followed(store: &Store, session: &str) -> Result<bool> {
    store.read(|profile| {
        let known =
            profile.control().has_a_layer().then(|| profile.conversations().get(session)).flatten();
        Ok(known
            .is_some_and(|known| !profile.is_private(Some(session), known.workspace.as_deref())))
    })
}

pub(crate) fn note_compaction(store: &Store, request: NoteCompaction) -> Result<()> {
    let session = request.session_id.clone();
    delivery::note_compaction(store, request)?;
    if !is_followed(store, &session)? {
        return Ok(());
    }
    store.append(|transaction| {
        transaction.note(&session, ConversationEvent::Summarised(()));
        Ok(())
    })
}

pub(crate) fn restore(store: &Store, request: RestorePacket) -> Result<Restored> {
    let (session, context) = (&request.session_id, delivery::restore(store, &request)?);
    if request.with_layers != Some(true) || !is_followed(store, session)? {
        return Ok(Restored { context, reference: None });
    }
    let room = request
        .max_bytes
        .unwrap_or(usize::MAX)
        .saturating_sub(context.as_ref().map_or(0, |it| it.len() + 1));
    let reference = store.append(|transaction| {
        transaction.note(session, ConversationEvent::Summarised(()));
        let writing = transaction
            .style()
            .known_writing()
            .unwrap_or(store.locale().pick([Writing::Zh, Writing::En]));
        let mut injection = Injection::new(session, writing, room);
        open(transaction, &layers::that_are_on(transaction.control()), &mut injection);
        Ok(injection.finish(transaction))
    })?;
    Ok(Restored { context, reference })
}
