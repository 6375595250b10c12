//! The one file that says which journals make up the store.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::ErrorKind;

use crate::disk::Disk;
use crate::error::{Error, Fault, InFile, Result};
use crate::name::{MANIFEST, Name, is_layer_name};
use crate::record::Seed;

/// The formats share their framing, and differ in their events.
pub(crate) const FORMAT: u32 = 2;
const CHECKSUM_LINE_BYTES: usize = "checksum \n".len() + 64;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Manifest {
    /// As it was read. One that is written is always of the newest format.
    pub(crate) format: u32,
    /// The highest generation given out, so that no file name is used twice.
    pub(crate) generation: u64,
    pub(crate) layers: BTreeMap<String, Generation>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Generation {
    pub(crate) number: u64,
    pub(crate) seed: Seed,
    /// How many bytes the compaction wrote. Damage there is never a torn tail.
    pub(crate) settled: u64,
}

impl Generation {
    pub(crate) fn file(&self, layer: &str) -> String {
        Name::Journal { layer, generation: self.number }.to_string()
    }

    pub(crate) fn snapshot_file(&self, layer: &str) -> String {
        Name::Cache { layer, generation: self.number }.to_string()
    }
}

impl Manifest {
    /// `None` where nothing was ever written.
    pub(crate) fn load(disk: &dyn Disk) -> Result<Option<Self>> {
        match disk.read(MANIFEST, 0) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                // A manifest is written before the first journal, so this one was lost.
                let names = disk.list().in_file(".")?;
                if names.iter().any(|name| matches!(Name::parse(name), Some(Name::Journal { .. })))
                {
                    return Err(Error::whole_file(MANIFEST, Fault::Missing));
                }
                Ok(None)
            }
            bytes => Self::decode(&bytes.in_file(MANIFEST)?).map(Some),
        }
    }

    /// The journals that it names and `names` lacks.
    pub(crate) fn missing(&self, names: &[String]) -> impl Iterator<Item = String> {
        let files = self.layers.iter().map(|(layer, generation)| generation.file(layer));
        files.filter(|file| !names.contains(file))
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut text = format!("liltloom {FORMAT}\ngeneration {}\n", self.generation);
        for (layer, Generation { number, seed, settled }) in &self.layers {
            let _ =
                writeln!(text, "layer {layer} {number} {} {settled}", blake3::Hash::from(*seed));
        }
        text += &checksum_line(text.as_bytes());
        text.into_bytes()
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self> {
        let (body, checksum) = bytes.split_at(bytes.len().saturating_sub(CHECKSUM_LINE_BYTES));
        if checksum != checksum_line(body).as_bytes() {
            return Err(Error::whole_file(MANIFEST, Fault::Checksum));
        }
        let malformed = || Error::whole_file(MANIFEST, Fault::Malformed);
        let mut lines = std::str::from_utf8(body).map_err(|_| malformed())?.lines();
        match lines.next().and_then(|line| line.strip_prefix("liltloom ")?.parse().ok()) {
            Some(format @ 1..=FORMAT) => Self::parse(format, lines).ok_or_else(malformed),
            Some(newer) if newer > FORMAT => Err(Error::NewerFormat(newer)),
            _ => Err(malformed()),
        }
    }

    /// Unchecked: the caller must try it on a record.
    pub(crate) fn seed_in_damaged(bytes: &[u8], layer: &str, number: u64) -> Option<Seed> {
        let text = String::from_utf8_lossy(bytes);
        let (_, rest) = text.split_once(&format!(" {layer} {number} "))?;
        Some(blake3::Hash::from_hex(rest.get(..64)?).ok()?.into())
    }

    fn parse(format: u32, mut lines: std::str::Lines<'_>) -> Option<Self> {
        let generation = lines.next()?.strip_prefix("generation ")?.parse().ok()?;
        let layers = lines.map(|line| {
            let mut fields = line.strip_prefix("layer ")?.split(' ');
            let layer = fields.next().filter(|name| is_layer_name(name))?.to_owned();
            let number = fields.next()?.parse().ok()?;
            let seed = blake3::Hash::from_hex(fields.next()?).ok()?.into();
            Some((layer, Generation { number, seed, settled: fields.next()?.parse().ok()? }))
        });
        Some(Self { format, generation, layers: layers.collect::<Option<_>>()? })
    }
}

fn checksum_line(body: &[u8]) -> String {
    format!("checksum {}\n", blake3::hash(body))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_format_is_not_called_damage() {
        let body = "liltloom 3\nwhatever comes later\n";
        let bytes = format!("{body}{}", checksum_line(body.as_bytes()));
        assert!(matches!(Manifest::decode(bytes.as_bytes()), Err(Error::NewerFormat(3))));
    }
}
