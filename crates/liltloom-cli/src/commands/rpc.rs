//! One JSON request a line, one reply a line, until standard input closes.

use std::io::{self, BufRead, ErrorKind, Read, Write};

use liltloom::MAX_INPUT_BYTES;
use liltloom::ops::ReviewTurns;
use liltloom::{Caller, Result};
use liltloom_hosts::HostSpec;
use serde_json::Value;

use super::Session;
use crate::hook::log::{Failure, Log};
use crate::models::CLIENT;
use crate::{params, terminal, worker};

impl Session<'_> {
    pub(super) fn rpc(self) -> Result<()> {
        match self.answer_all(io::stdin().lock(), io::stdout().lock()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(refusal!(InvalidInput, "rpc 中断：{error}", "rpc stopped: {error}"))
            }
            _ => Ok(()),
        }
    }

    fn review_later(self, review: ReviewTurns) -> Result<Value> {
        worker::start(self.home, review, None, CLIENT.bridge()).map(Value::from).map_err(|error| {
            refusal!(
                ModelCallFailed,
                "无法启动后台进程：{error}",
                "cannot start the worker: {error}"
            )
        })
    }

    fn answer_all(self, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
        let log = Log::of(Some(self.home), HostSpec::named("dsh"));
        loop {
            let mut line = Vec::new();
            if input.by_ref().take(MAX_INPUT_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                return Ok(());
            }
            if line.len() > MAX_INPUT_BYTES && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            if !line.trim_ascii().is_empty() {
                let answer = self.store.answer_with(Caller::User, &line, |op, json| match op {
                    "command/run" => Some(params::read(json).map(|typed| self.said(&typed))),
                    "page/serve" => Some(params::read(json).and_then(|it| self.serve_framed(it))),
                    "route/bridge" => Some(
                        params::read(json).map(|it| CLIENT.set_bridge(Some(it))).map(Into::into),
                    ),
                    "dsh/handshake" => {
                        Some(params::read(json).map(|it| log.note_handshake(&it)).map(Into::into))
                    }
                    "dsh/failure" => {
                        log.record(Failure::Plugin);
                        Some(Ok(Value::Null))
                    }
                    "turn/review-later" => {
                        Some(params::read(json).and_then(|it| self.review_later(it)))
                    }
                    _ => None,
                });
                output.write_all((answer + "\n").as_bytes())?;
                output.flush()?;
                terminal::report_trimmed(self.store);
            }
        }
    }
}
