//! Which journals make up the store, when the manifest may be unable to say.

use std::collections::{BTreeMap, BTreeSet};

use crate::disk::Disk;
use crate::manifest::Manifest;
use crate::name::{NEXT_MANIFEST, Name};
use crate::sweep::leftovers;

/// The generation of each layer that has a file to read. It is never a superseded one.
pub(crate) fn generations<'a>(
    disk: &dyn Disk,
    names: &'a [String],
    manifest: Option<&Manifest>,
) -> BTreeMap<&'a str, u64> {
    let ruled_out: BTreeSet<_> =
        manifest.into_iter().flat_map(|manifest| leftovers(names, manifest)).collect();
    // While the next manifest has not taken its place, its generation does not stand.
    let abandoned = (disk.read(NEXT_MANIFEST, 0).ok())
        .and_then(|bytes| Some(Manifest::decode(&bytes).ok()?.generation))
        .filter(|&next| manifest.is_none_or(|manifest| next > manifest.generation));
    let candidates = (names.iter().filter(|name| !ruled_out.contains(name)))
        .filter_map(|name| Name::parse(name))
        .filter(|name| Some(name.generation()) != abandoned);

    let (mut newest, mut erased_before) = (BTreeMap::new(), 0);
    for name in candidates {
        match name {
            Name::Journal { layer, generation } => {
                let known = newest.entry(layer).or_insert(generation);
                *known = generation.max(*known);
            }
            Name::Erasure { generation } => erased_before = generation.max(erased_before),
            Name::Cache { .. } => {}
        }
    }
    newest.retain(|_, generation| *generation >= erased_before);
    newest
}
