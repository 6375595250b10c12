//! The fields of requests, as the command line knows them.

pub(crate) fn name(field: &str) -> Option<[&'static str; 2]> {
    Some(match field {
        "statement" => ["规则", "the rule"],
        "text" => ["文字", "the text"],
        "before" => ["原稿", "the first draft"],
        "after" => ["改后的稿子", "the edited draft"],
        "query" => ["搜索词", "the search"],
        "quote" => ["判断", "the judgment"],
        "actual" => ["结果", "the outcome"],
        "line" => ["心情短句", "the mood's line"],
        "line.length" => ["心情短句的字数", "the number of characters in the mood's line"],
        "goals.length" => ["--goal 的个数", "the number of --goal flags"],
        "constraints.length" => ["--constraint 的个数", "the number of --constraint flags"],
        "reactions.length" => ["--reaction 的个数", "the number of --reaction flags"],
        "reasoning.length" => ["--reasoning 的个数", "the number of --reasoning flags"],
        "followups" => ["待跟进的事", "the list of follow-ups"],
        "judgments" => ["判断", "the list of judgments"],
        "outcomes" => ["结果", "the list of outcomes"],
        "voices" => ["语气包", "the list of voice packs"],
        "partners" => ["对话者", "the list of partners"],
        "aliases" => ["别名", "the list of aliases"],
        _ => [flag(field)?; 2],
    })
}

fn flag(field: &str) -> Option<&'static str> {
    Some(match field {
        "asVoice" => "--as",
        "basis" => "--basis",
        "budgetTokens" => "--budget",
        "calls" => "--calls",
        "category" => "--category",
        "constraints" => "--constraint",
        "due" | "outcomeDue" => "--due",
        "embeddingModel" => "--embedding-model",
        "expectation" => "--expect",
        "goals" => "--goal",
        "key" => "--key",
        "keyVariable" => "--key-env",
        "narrative" => "--narrative",
        "reactions" => "--reaction",
        "reasoning" => "--reasoning",
        "scene" => "--scene",
        "sessionId" => "--session",
        "summary" => "--summary",
        "topic" => "--topic",
        "until" | "validUntil" => "--until",
        "weight" => "--weight",
        "why" => "--why",
        _ => return None,
    })
}
