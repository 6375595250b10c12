//! Which files in the folder are ours. No other is ever touched.

use std::fmt;

pub(crate) const MANIFEST: &str = "manifest";
/// Written before the generations that it names, so it also shows that they do not stand yet.
pub(crate) const NEXT_MANIFEST: &str = "manifest.new";
/// Given up during each compaction, so that erasing everything works on a full disk. Its absence
/// also tells the next writer that a compaction was interrupted.
pub(crate) const RESERVE: &str = "reserve";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Name<'a> {
    Journal {
        layer: &'a str,
        generation: u64,
    },
    /// Anything derived from that journal. It prints as the snapshot's name.
    Cache {
        layer: &'a str,
        generation: u64,
    },
    /// An empty file: this generation erases all earlier ones, which are not all gone yet.
    Erasure {
        generation: u64,
    },
}

impl<'a> Name<'a> {
    pub(crate) fn parse(name: &'a str) -> Option<Self> {
        let cached = name.strip_prefix("cache/");
        let (layer, rest) = cached.unwrap_or(name).split_once('.')?;
        let (digits, suffix) = rest.split_once('.')?;
        let generation: u64 = digits.parse().ok()?;
        if !is_layer_name(layer) || digits.starts_with(['0', '+']) {
            return None;
        }
        match (cached, layer, suffix) {
            (Some(_), ..) => Some(Self::Cache { layer, generation }),
            (None, _, "journal") => Some(Self::Journal { layer, generation }),
            (None, "all", "erasure") => Some(Self::Erasure { generation }),
            _ => None,
        }
    }

    pub(crate) fn generation(self) -> u64 {
        let (Self::Journal { generation, .. }
        | Self::Cache { generation, .. }
        | Self::Erasure { generation }) = self;
        generation
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Journal { layer, generation } => write!(out, "{layer}.{generation}.journal"),
            Self::Cache { layer, generation } => write!(out, "cache/{layer}.{generation}.snapshot"),
            Self::Erasure { generation } => write!(out, "all.{generation}.erasure"),
        }
    }
}

pub(crate) fn is_layer_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_names_parse() {
        for ours in ["style.17.journal", "cache/style.17.snapshot", "all.17.erasure"] {
            assert_eq!(Name::parse(ours).unwrap().to_string(), ours);
        }
        for other in ["my.journal", "diary.old.journal", "diary.07.journal", "style.1.journal.bak"]
        {
            assert_eq!(Name::parse(other), None, "{other}");
        }
    }
}
