//! Text a line at a time, so that a file of any size takes little memory.

use super::input::Input;
use super::output::Output;
use super::problem::Cause;
use super::{MAX_RECORD_BYTES, Problem};

/// Bytes that are not UTF-8 become U+FFFD, for which `Output` drops their message.
pub(super) fn for_each(
    input: Input,
    output: &mut Output,
    mut visit: impl FnMut(&str, &mut Output),
) -> Result<(), Problem> {
    for_each_raw(input, output, |line, output| visit(&String::from_utf8_lossy(line), output))
}

/// Without its LF, CRLF or CR.
pub(super) fn for_each_raw(
    mut input: Input,
    output: &mut Output,
    mut visit: impl FnMut(&[u8], &mut Output),
) -> Result<(), Problem> {
    let mut searched = 0;
    while !output.stopped() {
        let window = input.window();
        match memchr::memchr2(b'\n', b'\r', &window[searched..]).map(|at| searched + at) {
            Some(end) => {
                visit(&window[..end], output);
                let is_pair = input.peek(end + 2).ends_with(b"\r\n");
                input.consume(end + 1 + usize::from(is_pair));
                searched = 0;
            }
            None if window.len() > MAX_RECORD_BYTES => {
                return Err(Cause::Over(MAX_RECORD_BYTES as u64).on_line(input.line));
            }
            None => {
                searched = window.len();
                output.keep_up();
                if !input.fill() {
                    visit(input.window(), output);
                    break;
                }
            }
        }
    }
    input.check()
}
