//! Finding whole records among damage, in linear time whatever the bytes.

use crate::error::Fault;
use crate::record::{self, Framed, Seed};

/// Gives each whole record with its offset.
pub(crate) struct Search<'a> {
    bytes: &'a [u8],
    seed: &'a Seed,
    at: usize,
    /// How many more bytes may be hashed in vain. Past that, a record whose header checks is
    /// stepped over whole, or nested headers could make each byte count many times.
    allowance: usize,
    /// What was wrong where the last step began.
    pub(crate) fault: Option<Fault>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(bytes: &'a [u8], from: usize, seed: &'a Seed) -> Self {
        Self { bytes, seed, at: from, allowance: bytes.len().saturating_mul(4), fault: None }
    }
}

impl<'a> Iterator for Search<'a> {
    type Item = (usize, Framed<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.fault = None;
        while self.at < self.bytes.len() {
            let (at, rest) = (self.at, &self.bytes[self.at..]);
            self.at += 1;
            if self.fault.is_some() && !record::may_start(rest) {
                continue;
            }
            let found = record::checked_extent(rest, self.seed).and_then(|whole| {
                record::check(whole, self.seed).inspect_err(|_| {
                    self.allowance = self.allowance.saturating_sub(whole.len());
                    if self.allowance == 0 {
                        self.at = at + whole.len();
                    }
                })
            });
            match found {
                Ok(framed) => {
                    self.at = at + framed.length;
                    return Some((at, framed));
                }
                Err(fault) => self.fault = self.fault.or(Some(fault)),
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{Chain, Record};

    /// A quadratic search would hash 400 GB here.
    #[test]
    fn nested_headers_do_not_make_the_search_quadratic() {
        let seed = Seed::default();
        let encode = |body: Vec<u8>| {
            let mut chain = Chain::after([1; 16], &seed);
            chain.push(&Record { kind: 1, body: body.into(), ..Record::default() }, true).unwrap();
            chain.bytes
        };
        let mut bytes = encode(vec![0; 4_000_000])[..40].repeat(100_000);
        bytes.resize(12_000_000, 0);
        bytes.extend(encode(b"last".to_vec()));
        let found: Vec<_> = Search::new(&bytes, 0, &seed).map(|(at, _)| at).collect();
        assert_eq!(found, [12_000_000]);
    }
}
