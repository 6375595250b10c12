//! What the user is called in files that have several speakers.

use itertools::Itertools;

use crate::control::{Control, ControlEvent};
use crate::engine::{Actor, Store};
use crate::error::{Result, check_length, check_range, name_holds_secret, refuse_secret};
use crate::requests::{ListOwnerNames, SetOwnerNames};

const MOST_NAMES: usize = 100;
const MOST_CHARS: usize = 200;

pub(crate) fn list(store: &Store, _: ListOwnerNames) -> Result<Vec<String>> {
    store.read(|profile| Ok(profile.control().owner_names.clone()))
}

pub(crate) fn set(store: &Store, request: SetOwnerNames) -> Result<Vec<String>> {
    let [added, removed] = [request.remember, request.remove].map(|names| {
        Vec::from_iter(names.into_iter().flatten().map(|it| it.trim().to_lowercase()))
    });
    for name in &added {
        check_length("name", name, MOST_CHARS)?;
        refuse_secret(name_holds_secret(name))?;
    }
    store.write(|transaction| {
        let old = transaction.control().owner_names.clone();
        let names = Vec::from_iter(
            old.iter().chain(&added).filter(|it| !removed.contains(it)).unique().cloned(),
        );
        check_range("add.length", names.len(), 0..=MOST_NAMES)?;
        if names != old {
            transaction.emit(Actor::User, "", ControlEvent::OwnerNamed(names.clone()));
        }
        if old.iter().any(|it| removed.contains(it)) {
            transaction.compact::<Control>();
        }
        Ok(names)
    })
}
