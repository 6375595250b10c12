//! A Latin word as one integer. The build script shares this file, so both hash alike.

pub(crate) const SLOTS: usize = 4096;

/// Lower-cased, with any longer run of one letter cut to two, so that "hmmmm" is "hmm".
#[derive(Default, Clone, Copy)]
pub(crate) struct Packed {
    pub(crate) key: u128,
    pub(crate) stretched: bool,
}

impl Packed {
    pub(crate) fn push(&mut self, byte: u8) {
        let byte = byte.to_ascii_lowercase();
        if self.key as u16 == u16::from_le_bytes([byte, byte]) {
            self.stretched = true;
        } else if self.key >> 120 == 0 {
            self.key = self.key << 8 | u128::from(byte);
        } else {
            // Longer than any listed word.
            self.key = u128::MAX;
        }
    }

    pub(crate) fn of(word: &str) -> Packed {
        let mut packed = Packed::default();
        word.bytes().for_each(|byte| packed.push(byte));
        packed
    }

    pub(crate) fn slot(self) -> usize {
        let folded = self.key as u64 ^ (self.key >> 64) as u64;
        (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 52) as usize
    }
}
