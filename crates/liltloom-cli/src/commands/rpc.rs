//! One JSON request a line, one reply a line, until standard input closes.

use std::io::{self, BufRead, ErrorKind, Read, Write};

use liltloom::{Caller, MAX_INPUT_BYTES, Result};

use super::Session;
use crate::{locale, requests, terminal};

impl Session<'_> {
    pub(super) fn rpc(self) -> Result<()> {
        match self.answer_all(io::stdin().lock(), io::stdout().lock()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(refusal!(InvalidInput, "rpc 中断：{error}", "rpc stopped: {error}"))
            }
            _ => Ok(()),
        }
    }

    fn answer_all(self, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
        loop {
            let mut line = Vec::new();
            if input.by_ref().take(MAX_INPUT_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                return Ok(());
            }
            if line.len() > MAX_INPUT_BYTES && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            if !line.trim_ascii().is_empty() {
                let answer = requests::answer(&line, locale::current(), |op, params| match op {
                    "command/run" => Some(params.read().map(|typed| self.said(&typed))),
                    "page/serve" => Some(params.read().and_then(|it| self.serve_framed(it))),
                    _ => None,
                });
                let answer = answer.unwrap_or_else(|| self.store.answer(Caller::User, &line));
                output.write_all((answer + "\n").as_bytes())?;
                output.flush()?;
                terminal::report_trimmed(self.store);
            }
        }
    }
}
