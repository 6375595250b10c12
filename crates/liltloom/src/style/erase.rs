//! Erasing the excerpts and the stated rules that came from something.

use super::{StoredExemplar, StyleEvent};
use crate::Status;
use crate::engine::{Actor, Cause, Provenance, Selector, Transaction};

pub(crate) fn erase(transaction: &mut Transaction<'_>, selector: &Selector<'_>) -> usize {
    let style = transaction.style();
    let origins = |id: &String| style.provenance.get(id).map_or(&[][..], Vec::as_slice).iter();
    let takes_excerpt = |(id, excerpt): &(&String, &StoredExemplar)| match selector {
        Selector::Echo(echo) => {
            let is_their_message = origins(id).any(|it| echo.messages.contains(&it.message));
            echo.words(is_their_message).iter().any(|words| excerpt.text.contains(words))
        }
        _ => origins(id).any(|it| selector.takes(it, excerpt.locked)),
    };
    let excerpts = style
        .exemplars
        .iter()
        .filter(takes_excerpt)
        .map(|(id, _)| (id.clone(), StyleEvent::ExemplarErased(Cause::Deleted)));
    let rules = style.all_rules().filter(|(id, rule)| {
        let is_confirmed = rule.locked || rule.status != Status::Review;
        let takes = |it: &Provenance| selector.takes_signal(it, is_confirmed);
        origins(id).any(takes) || matches!(selector, Selector::Echo(echo) if rule.is_stated() && echo.is_twin(&rule.statement))
    });
    let going = Vec::from_iter(
        excerpts.chain(rules.map(|(id, _)| (id.clone(), StyleEvent::RuleDeleted(None)))),
    );
    let count = going.len();
    going.into_iter().for_each(|(id, event)| transaction.emit(Actor::User, &id, event));
    count
}
