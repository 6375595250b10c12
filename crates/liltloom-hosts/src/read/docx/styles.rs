//! What a document's paragraph styles and list numbers stand for.

use std::collections::{HashMap, HashSet};

use super::xml::{Step, walk};
use crate::read::Problem;
use crate::read::archive::Zip;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Prose,
    Heading,
    Bullet,
    Numbered,
    /// Contents, code, quotations and references.
    NotProse,
}

#[derive(Default)]
pub(super) struct Styles {
    /// Chinese Word calls its first heading style `1`; only the name is the same everywhere.
    names: HashMap<String, String>,
    numbered_lists: HashSet<String>,
}

impl Styles {
    pub(super) fn of(zip: &Zip) -> Result<Self, Problem> {
        let (mut styles, mut id) = (Self::default(), String::new());
        walk(zip, "word/styles.xml", |step| match step {
            Step::Open("style", attributes) => id = attributes.get("styleId"),
            Step::Open("name", attributes) => {
                drop(styles.names.insert(id.clone(), attributes.get("val")))
            }
            _ => {}
        })?;
        let mut first_formats = HashMap::new();
        walk(zip, "word/numbering.xml", |step| match step {
            Step::Open("abstractNum", attributes) => id = attributes.get("abstractNumId"),
            Step::Open("numFmt", attributes) => {
                first_formats.entry(id.clone()).or_insert(attributes.get("val"));
            }
            Step::Open("num", attributes) => id = attributes.get("numId"),
            Step::Open("abstractNumId", attributes)
                if first_formats
                    .get(&attributes.get("val"))
                    .is_some_and(|format| format != "bullet") =>
            {
                styles.numbered_lists.insert(id.clone());
            }
            _ => {}
        })?;
        Ok(styles)
    }

    pub(super) fn role(&self, style: &str) -> Role {
        let name =
            self.names.get(style).map_or(style, String::as_str).to_lowercase().replace(' ', "");
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if name.starts_with("toc")
            || has(&[
                "quote",
                "blocktext",
                "code",
                "preformatted",
                "bibliography",
                "tableof",
                "引用",
                "代码",
                "目录",
            ])
        {
            Role::NotProse
        } else if has(&["heading", "title", "标题", "標題"]) {
            Role::Heading
        } else if has(&["listbullet"]) {
            Role::Bullet
        } else if has(&["listnumber"]) {
            Role::Numbered
        } else {
            Role::Prose
        }
    }

    pub(super) fn list_role(&self, list: &str) -> Role {
        match list {
            "0" => Role::Prose,
            _ if self.numbered_lists.contains(list) => Role::Numbered,
            _ => Role::Bullet,
        }
    }
}
