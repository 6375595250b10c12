//! Finding where a line or a JSON value ends, without parsing it or holding more than one.

use memchr::memchr;

use crate::read::MAX_RECORD_BYTES;
use crate::read::input::Input;

#[derive(PartialEq, Eq)]
pub(super) enum Extent {
    /// So many bytes at the start of the window.
    Whole(usize),
    /// The input ends after so many.
    Cut(usize),
    /// Already passed over.
    TooLarge,
}

pub(super) fn line(input: &mut Input) -> Extent {
    measure(input, |bytes| memchr(b'\n', bytes).map(|at| at + 1))
}

/// The value that begins at the start of the window.
pub(super) fn value(input: &mut Input) -> Extent {
    if !matches!(input.peek(1), b"{" | b"[" | b"\"") {
        return measure(input, |bytes| bytes.iter().position(|byte| b",]}\n".contains(byte)));
    }
    let mut nesting = Nesting::default();
    measure(input, |bytes| nesting.end_in(bytes))
}

/// Shows `end_in` each new stretch of the input until it finds the end.
fn measure(input: &mut Input, mut end_in: impl FnMut(&[u8]) -> Option<usize>) -> Extent {
    let (mut seen, mut too_large) = (0, false);
    loop {
        let end = end_in(&input.window()[seen..]).map(|end| seen + end);
        seen = end.unwrap_or(input.window().len());
        too_large |= seen > MAX_RECORD_BYTES;
        if too_large {
            input.consume(std::mem::take(&mut seen));
        }
        if end.is_some() || !input.fill() {
            return match end {
                _ if too_large => Extent::TooLarge,
                Some(end) => Extent::Whole(end),
                None => Extent::Cut(seen),
            };
        }
    }
}

#[derive(Default)]
struct Nesting {
    depth: usize,
    in_string: bool,
    /// The last stretch ended in the middle of an escape.
    escaped: bool,
}

impl Nesting {
    fn end_in(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while at < bytes.len() {
            if self.in_string {
                at += usize::from(std::mem::take(&mut self.escaped));
                let rest = &bytes[at..];
                let length = memchr(b'"', rest).unwrap_or(rest.len());
                let escapes =
                    rest[..length].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
                if length == rest.len() {
                    self.escaped = escapes;
                    return None;
                }
                self.in_string = escapes;
                at += length + 1;
            } else {
                match bytes[at] {
                    b'"' => self.in_string = true,
                    b'{' | b'[' => self.depth += 1,
                    b'}' | b']' => self.depth -= 1,
                    _ => {}
                }
                at += 1;
            }
            if self.depth == 0 && !self.in_string {
                return Some(at);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_is_found_wherever_the_input_is_cut() {
        let value = br#"{"a":["\\","\"}]","\\\"",{}],"b\\\\":""}"#;
        let input = [&value[..], b",{}"].concat();
        for size in 1..input.len() {
            let mut nesting = Nesting::default();
            let mut stretches = input.chunks(size).enumerate();
            let end =
                stretches.find_map(|(index, bytes)| Some(index * size + nesting.end_in(bytes)?));
            assert_eq!(end, Some(value.len()), "stretches of {size}");
        }
    }
}
