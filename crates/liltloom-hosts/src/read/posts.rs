//! Archives of one person's short posts.

pub(super) mod weibo;
pub(super) mod x;

use chrono::{DateTime, Utc};
use liltloom_text::Register;

use super::Typed;

fn post(text: String, at: Option<DateTime<Utc>>) -> Typed {
    Typed { at, usual_register: Some(Register::Social), ..Typed::live(text) }
}
