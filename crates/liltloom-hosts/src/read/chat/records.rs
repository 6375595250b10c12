//! Chats in JSON: WeFlow, echotrace, chatlog, qq-chat-exporter, QQNT, ChatLab, and any other list of
//! records with a speaker and a text.

use serde_json::{Map, Value};

use super::Fields;
use crate::read::Skip;
use crate::read::history::Reader;
use crate::read::output::Output;

/// Where a header names the file's owner: in qq-chat-exporter, and in ChatLab.
const OWNER: [&str; 3] = ["chatinfo.selfuin", "chatinfo.selfuid", "meta.ownerid"];
const PARTY: [&str; 6] = [
    "session.displayname",
    "session.remark",
    "session.nickname",
    "session.wxid",
    "chatinfo.name",
    "meta.name",
];

#[derive(Default)]
pub(in crate::read) struct Export {
    owner: Vec<String>,
    parties: Vec<String>,
}

impl Export {
    fn header(&mut self, fields: &Fields) {
        self.owner.extend(OWNER.iter().filter_map(|it| fields.get(it)).map(str::to_owned));
        let parties =
            Vec::from_iter(PARTY.iter().filter_map(|it| fields.get(it)).map(str::to_owned));
        if !parties.is_empty() {
            self.parties = parties;
        }
    }
}

impl Reader for Export {
    type Record<'a> = Map<String, Value>;

    const RECORDS_KEYS: &'static [&'static str] =
        &["messages", "conversations", "records", "items"];
    const OUTER_KEYS: &'static [&'static str] = &["topics", "chats", "data"];

    fn record(&mut self, record: Map<String, Value>, output: &mut Output) {
        let fields = Fields::of_object(&record);
        // ChatLab's lines say what they are.
        if record.get("_type").is_some_and(|it| it != "message") {
            self.header(&fields);
            return output.skip(Skip::Bookkeeping);
        }
        let mut said = fields.said();
        if !self.owner.is_empty() {
            said.is_mine.get_or_insert_with(|| said.names.iter().any(|it| self.owner.contains(it)));
        }
        said.parties.extend_from_slice(&self.parties);
        output.said(said);
    }

    fn outer_member(&mut self, key: &str, json: &str) {
        if let Ok(value) = serde_json::from_str(json) {
            self.header(&Fields::of_object(&Map::from_iter([(key.to_owned(), value)])));
        }
    }
}
