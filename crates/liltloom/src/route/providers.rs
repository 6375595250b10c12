//! The providers that are known by name, and what each needs in a request.

use serde_json::{Map, Value, json};

use crate::{Route, Structured};

struct Provider {
    name: &'static str,
    url: &'static str,
    key_variable: Option<&'static str>,
    structured: Structured,
    /// Thoughts would use up the few tokens that a reply is allowed.
    fields: fn() -> Value,
}

const PROVIDERS: [Provider; 6] = [
    Provider {
        name: "deepseek",
        url: "https://api.deepseek.com",
        key_variable: Some("DEEPSEEK_API_KEY"),
        structured: Structured::Object,
        fields: || json!({ "thinking": { "type": "disabled" } }),
    },
    Provider {
        name: "ollama",
        url: "http://127.0.0.1:11434/v1",
        key_variable: None,
        structured: Structured::Schema,
        fields: || json!({ "reasoning_effort": "none" }),
    },
    Provider {
        name: "openai",
        url: "https://api.openai.com/v1",
        key_variable: Some("OPENAI_API_KEY"),
        structured: Structured::Schema,
        fields: || json!({}),
    },
    Provider {
        name: "moonshot",
        url: "https://api.moonshot.cn/v1",
        key_variable: Some("MOONSHOT_API_KEY"),
        structured: Structured::Object,
        fields: || json!({ "temperature": null, "thinking": { "type": "disabled" } }),
    },
    Provider {
        name: "zhipu",
        url: "https://open.bigmodel.cn/api/paas/v4",
        key_variable: Some("ZHIPU_API_KEY"),
        structured: Structured::Object,
        fields: || json!({ "thinking": { "type": "disabled" } }),
    },
    Provider {
        name: "dashscope",
        url: "https://dashscope.aliyuncs.com/compatible-mode/v1",
        key_variable: Some("DASHSCOPE_API_KEY"),
        structured: Structured::Object,
        fields: || json!({ "enable_thinking": false }),
    },
];

/// A provider's name in place of a URL stands for its URL and its usual variable.
pub(super) fn expanded(route: Route) -> Route {
    let name = route.url.as_deref().unwrap_or_default().trim();
    let Some(provider) = PROVIDERS.iter().find(|it| it.name.eq_ignore_ascii_case(name)) else {
        return route;
    };
    let key_variable = route.key_variable.or(provider.key_variable.map(str::to_owned));
    Route { url: Some(provider.url.to_owned()), key_variable, ..route }
}

/// The route with what its provider and its model need, under what the user has set.
pub(super) fn completed(route: &Route, max_tokens: u32) -> Route {
    let authority = |url: &str| {
        url.split('/').nth(2).map(|it| it.to_lowercase().replace("localhost", "127.0.0.1"))
    };
    let at = route.url.as_deref().and_then(authority);
    let provider = PROVIDERS.iter().find(|it| authority(it.url) == at);
    let model = route.model.rsplit('/').next().unwrap_or_default().starts_with("gpt-5").then(|| {
        json!({ "max_tokens": null, "max_completion_tokens": max_tokens, "temperature": null, "reasoning_effort": "low" })
    });
    let known = provider.map(|it| (it.fields)()).into_iter().chain(model);
    let fields = known.filter_map(|it| it.as_object().cloned()).chain(route.extra_body.clone());
    Route {
        structured: route.structured.or(provider.map(|it| it.structured)),
        extra_body: Some(Map::from_iter(fields.flatten())),
        ..route.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_provider_is_known_by_its_name_or_its_address_and_the_user_has_the_last_word() {
        let fields = |route: Route| Value::from(completed(&expanded(route), 7).extra_body);
        let at = |url: &str| Route::new("m").url(url);
        assert_eq!(fields(at("DeepSeek"))["thinking"]["type"], "disabled");
        assert_eq!(fields(at("http://localhost:11434/v1")), json!({ "reasoning_effort": "none" }));
        assert_eq!(fields(at("http://127.0.0.1:1/api.deepseek.com")), json!({}));
        assert_eq!(fields(Route::new("gpt-5-mini").url("openai"))["max_completion_tokens"], 7);
        let own = Map::from_iter([("reasoning_effort".to_owned(), Value::Null)]);
        assert_eq!(fields(at("ollama").extra_body(own)), json!({ "reasoning_effort": null }));
    }
}
