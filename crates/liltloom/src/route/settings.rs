//! Setting the route and its quotas, and testing it.

use std::time::Instant;

use serde::Deserialize;
use serde_json::json;

use super::{Job, Origin, Question, embed, object};
use crate::control::{Amounts, ControlEvent, features};
use crate::engine::{Actor, Profile};
use crate::error::{Result, check_range, checked_option, checked_text};
use crate::models::is_local;
use crate::requests::{ReadRoute, SetQuota, SetRoute, TestRoute};
use crate::{Fault, Feature, LedgerLine, Locale, Route, RouteStatus, RouteTested, Store, Work};

pub(crate) fn read(store: &Store, _: ReadRoute) -> Result<RouteStatus> {
    store.read(|profile| Ok(status(profile, store.locale())))
}

pub(crate) fn set(store: &Store, request: SetRoute) -> Result<RouteStatus> {
    let route = request.route.map(super::providers::expanded).map(checked).transpose()?;
    store.write(|transaction| {
        let place = |route: &Route| (route.url.clone(), route.provider.clone());
        // Each consent named where the text would go.
        let has_moved =
            transaction.control().route().ok().as_ref().map(place) != route.as_ref().map(place);
        let embeds = route.as_ref().is_some_and(|it| it.embedding_model.is_some());
        for &feature in Feature::ALL {
            if feature.uses_route() && has_moved || feature == Feature::Embedding && !embeds {
                features::switch(transaction, feature, false);
            }
        }
        transaction.emit(
            Actor::User,
            "",
            ControlEvent::RouteSet(route.map(|it| json!(it).to_string())),
        );
        Ok(status(transaction, store.locale()))
    })
}

pub(crate) fn set_quota(store: &Store, request: SetQuota) -> Result<RouteStatus> {
    store.write(|transaction| {
        let before = transaction.control().quota(request.work);
        let quota = Amounts {
            calls: request.calls.unwrap_or(before.calls),
            input: request.input_tokens.unwrap_or(before.input),
            output: request.output_tokens.unwrap_or(before.output),
        };
        check_range("calls", quota.calls, 0..=5000)?;
        transaction.emit(
            Actor::User,
            &request.work.to_string(),
            ControlEvent::QuotaSet((request.work, quota)),
        );
        Ok(status(transaction, store.locale()))
    })
}

pub(crate) fn test(store: &Store, _: TestRoute) -> Result<RouteTested> {
    #[derive(Deserialize)]
    struct Reply {
        #[serde(rename = "ok")]
        _ok: bool,
    }
    let route = store.read(|profile| profile.control().route())?;
    let question = Question {
        instruction: "This is a test of the connection. Set ok to true.",
        input: json!("Are you there?"),
        schema: object([("ok", json!({ "type": "boolean" }))]),
        max_tokens: 200,
    };
    let start = Instant::now();
    Job::new(Work::Test, Origin::default()).ask(
        store,
        &question,
        |_: Reply| Ok::<(), Fault>(()),
    )?;
    let millis = start.elapsed().as_millis() as u64;
    let vectors = route.embedding_model.map(|_| embed(store, Work::Test, &["test"])).transpose()?;
    Ok(RouteTested { millis, dimensions: vectors.map(|vectors| vectors[0].len()) })
}

fn status(profile: &Profile, locale: Locale) -> RouteStatus {
    let route = profile.control().route().ok();
    let prices = route.as_ref().and_then(|it| it.input_price.zip(it.output_price));
    let line = |&work: &Work| {
        let (spent, quota) = (profile.spent_today(work), profile.control().quota(work));
        let cost = |(input, output): (f64, f64)| {
            (input * f64::from(spent.input) + output * f64::from(spent.output)) / 1e6
        };
        LedgerLine {
            work,
            on: route.is_some() && work.feature().is_none_or(|it| profile.control().is_on(it)),
            calls: spent.calls,
            input_tokens: spent.input,
            output_tokens: spent.output,
            max_calls: quota.calls,
            max_input_tokens: quota.input,
            max_output_tokens: quota.output,
            // The prices are the chat model's.
            cost: prices.filter(|_| work != Work::Embedding).map(cost),
        }
    };
    RouteStatus {
        ledger: Work::ALL.iter().map(line).collect(),
        analysis_paused: profile.ledger().is_analysis_paused(profile.now),
        failures: profile.failed_work(locale),
        route,
    }
}

fn checked(route: Route) -> Result<Route> {
    let name = |field, text: &Option<String>| checked_option(field, text.as_deref(), 200);
    let route = Route {
        model: checked_text("model", &route.model, 200)?,
        url: checked_option("url", route.url.as_deref(), 2000)?
            .as_deref()
            .map(endpoint)
            .transpose()?,
        provider: name("provider", &route.provider)?,
        key_variable: name("keyVariable", &route.key_variable)?,
        embedding_model: name("embeddingModel", &route.embedding_model)?,
        ..route
    };
    for price in route.input_price.into_iter().chain(route.output_price) {
        check_range("price", price, 0.0..=1e6)?;
    }
    if let Some(fields) = &route.extra_body {
        checked_text("extraBody", &json!(fields).to_string(), 2000)?;
        if let Some(name) =
            ["model", "messages", "stream"].iter().find(|it| fields.contains_key(**it))
        {
            return Err(refusal!(
                InvalidRequest,
                "附加字段不能改 {name}",
                "the extra fields cannot change {name}"
            ));
        }
    }
    let is_name = |name: &String| {
        name.len() <= 64
            && name.bytes().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == b'_')
    };
    if !route.key_variable.iter().all(is_name) {
        return Err(refusal!(
            InvalidRequest,
            "这里要的是环境变量的名字（如 DEEPSEEK_API_KEY），不是密钥本身",
            "give the name of an environment variable, such as DEEPSEEK_API_KEY, and not the key itself"
        ));
    }
    match (&route.url, &route.provider) {
        (Some(url), None)
            if route.key_variable.is_some() && url.starts_with("http:") && !is_local(url) =>
        {
            Err(
                refusal!(InvalidRequest, "密钥不能经 http 发往别的机器", "a key cannot go to another machine over http";
                "改用 https", "Use https"),
            )
        }
        (Some(_), None) => Ok(route),
        (None, Some(_)) if route.key_variable.is_none() && route.embedding_model.is_none() => {
            Ok(route)
        }
        _ => Err(refusal!(
            InvalidRequest,
            "要么给地址（url），要么只给 DeepSeek Harness 的 provider 和模型",
            "give either a url, or just a provider and a model of DeepSeek Harness's"
        )),
    }
}

/// As people paste it: with a trailing slash, or the whole path of a request.
fn endpoint(url: &str) -> Result<String> {
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    let (scheme, rest) = (scheme.to_lowercase(), rest.trim_end_matches('/'));
    let is_odd = |c: char| !c.is_ascii_graphic() || "@?#\\".contains(c);
    if !["http", "https"].contains(&scheme.as_str()) || rest.is_empty() || rest.contains(is_odd) {
        return Err(refusal!(
            InvalidRequest,
            "应是 deepseek、ollama、openai、moonshot、zhipu、dashscope，或地址，形如 https://api.deepseek.com 或 http://127.0.0.1:11434/v1，不带账号和参数",
            "expected deepseek, ollama, openai, moonshot, zhipu, dashscope, or a URL like https://api.deepseek.com or http://127.0.0.1:11434/v1, with no account or query"
        ));
    }
    Ok(format!("{scheme}://{}", rest.strip_suffix("/chat/completions").unwrap_or(rest)))
}
