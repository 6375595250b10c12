//! Chats and posts in CSV: WeChatMsg, WeClone, chatlog, the Weibo crawlers, and any other table with
//! a column for the speaker and one for the text.

use std::io::Read;

use csv::{ByteRecord, ReaderBuilder};

use super::{Fields, names_a_speaker, names_a_text};
use crate::read::input::Input;
use crate::read::output::Output;
use crate::read::posts::weibo;
use crate::read::problem::Cause;
use crate::read::{Format, Problem, Skip};

/// The header may stand under a title.
const ROWS_SEARCHED: usize = 10;
/// A quotation mark that is never closed swallows the rows below, whoever wrote them.
const MOST_CELL_BYTES: usize = 256 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::read) struct Header {
    delimiter: u8,
    row: usize,
    is_weibo: bool,
}

impl Header {
    pub(in crate::read) fn of(head: &str) -> Option<Self> {
        let head = &head.as_bytes()[..head.len().min(64 << 10)];
        b",\t;|".iter().find_map(|&delimiter| {
            let mut rows = reader(head, delimiter)
                .into_records()
                .take(ROWS_SEARCHED)
                .map_while(Result::ok)
                .enumerate();
            rows.find_map(|(row, cells)| {
                let is_weibo = weibo::is_header(&Fields::header(cells.iter()));
                let is_chat = cells.iter().any(names_a_text) && cells.iter().any(names_a_speaker);
                (is_weibo || is_chat).then_some(Self { delimiter, row, is_weibo })
            })
        })
    }
}

fn reader<R: Read>(input: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}

pub(in crate::read) fn read(
    header: Header,
    mut input: Input,
    output: &mut Output,
) -> Result<Format, Problem> {
    let (mut rows, mut row, mut names) =
        (reader(&mut input, header.delimiter), ByteRecord::new(), Vec::new());
    for number in 0.. {
        if output.stopped() || !rows.read_byte_record(&mut row).map_err(std::io::Error::from)? {
            break;
        }
        let cells = Vec::from_iter(row.iter().map(String::from_utf8_lossy));
        let cells = cells.iter().map(AsRef::as_ref);
        let swallows = |cell: &str| {
            cell.len() > MOST_CELL_BYTES
                || cell.lines().skip(1).any(|it| {
                    it.bytes().filter(|&b| b == header.delimiter).count() + 1 >= names.len().max(4)
                        && row.len() < names.len()
                })
        };
        if number <= header.row {
            names = Fields::header(cells);
        } else if cells.clone().any(swallows) {
            output.skip(Skip::Damaged);
            output.warn(Cause::OpenQuote.on_line(row.position().map(csv::Position::line)));
        } else if cells.clone().any(|it| !it.trim().is_empty()) {
            let fields = Fields::of_row(&names, cells);
            if header.is_weibo { weibo::send(&fields, output) } else { output.said(fields.said()) }
        }
        output.keep_up();
    }
    input.check()?;
    Ok(if header.is_weibo { Format::Weibo } else { Format::ChatTable })
}
