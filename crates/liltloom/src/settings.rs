//! Changing settings, limits and features, with all that follows from the change.

use crate::authorization::activation;
use crate::control::choices::{DEEP_CONSENT_VERSION, deep_disclosure};
use crate::control::features::{self, CONSENT_VERSION};
use crate::control::{Control, ControlEvent};
use crate::conversation::Conversations;
use crate::engine::{Actor, Store};
use crate::error::{Result, check_range};
use crate::learning::analysis;
use crate::requests::{
    Disclose, ListLimits, ReadDisclosure, ReadSettings, SetLimit, TurnOff, TurnOn, UpdateSettings,
};
use crate::style::{exemplars, stated};
use crate::{Disclosure, Feature, Limit, LimitValue, Mode, Settings, Switch, layers, workspace};

pub(crate) fn read(store: &Store, _: ReadSettings) -> Result<Settings> {
    store.read(|profile| Ok(profile.control().choices.shown()))
}

pub(crate) fn update(store: &Store, request: UpdateSettings) -> Result<Settings> {
    let pattern = |path: &Option<String>| {
        Result::Ok(workspace::checked(path.as_deref())?.map(|it| glob::Pattern::escape(&it)))
    };
    let (listed, unlisted) =
        (pattern(&request.list_workspace)?, pattern(&request.unlist_workspace)?);
    store.write(|transaction| {
        let before = transaction.control().choices.clone();
        if request.expected_updated_at.is_some_and(|expected| expected.timestamp_millis() != before.updated) {
            return Err(refusal!(StaleProfileRevision, "设置在别处被改过了", "the settings were changed elsewhere";
                "重新读取后再改", "Read them again, then make your change"));
        }
        let mut after = before.patched(request.patch);
        after.auto_workspaces.extend(listed.filter(|path| !after.auto_workspaces.contains(path)));
        if let Some(path) = unlisted {
            let Some(at) = after.auto_workspaces.iter().position(|it| *it == path || glob::Pattern::escape(&workspace::clean(it)) == path) else {
                return Err(refusal!(NotFound, "{path} 不在自动模式的文件夹里", "{path} is not among the automatic mode's folders";
                    "运行 `liltloom status` 查看", "Run `liltloom status` to see them"));
            };
            after.auto_workspaces.remove(at);
        }
        if after.analysis && !before.analysis {
            transaction.control().route()?;
        }
        after.check()?;
        if after.analysis || after.deep {
            transaction.ensure_key()?;
        }
        transaction.choose(after.clone());
        if after.mode == Mode::Disabled {
            activation::end_all(transaction);
        }
        if request.delete_exemplars == Some(true) {
            exemplars::erase_all(transaction);
        } else if after.retention_days < before.retention_days {
            exemplars::shorten_retention(transaction);
        }
        Ok(transaction.control().choices.shown())
    })
}

pub(crate) fn disclose_deep(store: &Store, _: ReadDisclosure) -> Result<Disclosure> {
    let text = store
        .read(|profile| Ok(store.locale().pick(deep_disclosure(&profile.control().choices))))?;
    Ok(Disclosure { version: DEEP_CONSENT_VERSION, text })
}

pub(crate) fn limits(store: &Store, _: ListLimits) -> Result<Vec<LimitValue>> {
    store.read(|profile| {
        Ok(Limit::ALL.iter().map(|&limit| profile.control().shown_limit(limit)).collect())
    })
}

pub(crate) fn set_limit(store: &Store, SetLimit { limit, value }: SetLimit) -> Result<LimitValue> {
    check_range(&limit.to_string(), value, limit.default_and_range().1)?;
    store.write(|transaction| {
        transaction.emit(Actor::User, &limit.to_string(), ControlEvent::LimitSet((limit, value)));
        layers::ALL.iter().for_each(|layer| layer.upkeep(transaction, true));
        Ok(transaction.control().shown_limit(limit))
    })
}

fn check_ready(control: &Control, feature: Feature) -> Result<()> {
    feature.layer().map(|layer| control.check_on(layer)).transpose()?;
    let route = feature.uses_route().then(|| control.route()).transpose()?;
    if feature == Feature::Embedding && route.is_some_and(|it| it.embedding_model.is_none()) {
        return Err(
            refusal!(AnalysisProviderUnavailable, "通道没有指定向量模型", "the route names no embedding model";
            "给 `liltloom route set` 加上 --embedding-model", "Add --embedding-model to `liltloom route set`"),
        );
    }
    Ok(())
}

pub(crate) fn disclose(store: &Store, Disclose { feature }: Disclose) -> Result<Disclosure> {
    store.read(|profile| {
        let control = profile.control();
        check_ready(control, feature)?;
        let text = layers::of(feature)
            .map_or_else(|| analysis::disclosure(control), |it| it.disclosure(feature, control));
        Ok(Disclosure { version: CONSENT_VERSION, text: store.locale().pick(text) })
    })
}

pub(crate) fn turn_on(
    store: &Store,
    TurnOn { feature, consent_version }: TurnOn,
) -> Result<Switch> {
    store.write(|transaction| {
        check_ready(transaction.control(), feature)?;
        if consent_version != CONSENT_VERSION {
            return Err(features::needs_consent(feature));
        }
        transaction.ensure_key()?;
        Ok(features::switch(transaction, feature, true))
    })
}

pub(crate) fn turn_off(store: &Store, TurnOff { feature, delete }: TurnOff) -> Result<Switch> {
    store.write(|transaction| {
        let switch = features::switch(transaction, feature, false);
        // To turn a layer on again is no consent to what it once sent.
        for &other in Feature::ALL.iter().filter(|other| other.layer() == Some(feature)) {
            features::switch(transaction, other, false);
        }
        match layers::of(feature) {
            _ if delete != Some(true) || feature.layer().is_some() => {}
            Some(layer) => layer.empty(transaction),
            None => stated::withdraw(transaction, analysis::SOURCE),
        }
        // While anything is kept, "don't keep that" must be able to find it.
        if !transaction.control().keeps_words()
            && (delete == Some(true) || !transaction.has_recent_prompt())
        {
            transaction.empty::<Conversations>();
        }
        Ok(switch)
    })
}
