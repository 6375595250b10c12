//! Making ids, shortening them, and finding one by its start.

use crate::error::Result;

const SHORT_CHARS: usize = 8;

pub(crate) fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| {
        refusal!(
            StoreUnavailable,
            "系统给不出随机数：{error}",
            "the system gave no random bytes: {error}"
        )
    })?;
    Ok(bytes)
}

pub(crate) fn random() -> Result<String> {
    Ok(format!("{:016x}", u64::from_le_bytes(random_bytes()?)))
}

/// The same in every store.
pub(crate) fn derived(parts: &[&str]) -> String {
    blake3::hash(parts.join("\0").as_bytes()).to_hex()[..16].to_owned()
}

/// Stands for one version of a thing.
pub(crate) fn edition(id: &str, version: u64) -> u64 {
    number(blake3::hash(format!("{id}\0{version}").as_bytes()))
}

/// A hash's first eight bytes.
pub(crate) fn number(hash: blake3::Hash) -> u64 {
    u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

/// The original's ids share long prefixes, so they get an alias.
pub(crate) fn short(id: &str) -> String {
    match id.get(..SHORT_CHARS) {
        Some(start) if start.bytes().all(|byte| byte.is_ascii_hexdigit()) => start.to_owned(),
        _ => derived(&[id])[..SHORT_CHARS].to_owned(),
    }
}

/// The id that is `wanted`, or else the only one that starts with it or whose alias does.
pub(crate) fn resolve<'a>(
    wanted: &str,
    ids: impl Iterator<Item = &'a String> + Clone,
) -> Result<Option<&'a String>> {
    if let Some(exact) = ids.clone().find(|id| *id == wanted) {
        return Ok(Some(exact));
    }
    let start = wanted.trim().to_ascii_lowercase();
    let fits =
        |id: &&String| id.to_ascii_lowercase().starts_with(&start) || short(id).starts_with(&start);
    let fitting: Vec<&String> = ids.filter(|_| !start.is_empty()).filter(fits).collect();
    if fitting.len() > 1 {
        let count = fitting.len();
        let some = fitting.iter().take(5).map(|id| short(id)).collect::<Vec<_>>().join(", ");
        return Err(
            refusal!(AmbiguousId, "有 {count} 个编号以此开头，如 {some}", "{count} ids start that way, such as {some}";
            "多写几位", "Give more of the id"),
        );
    }
    Ok(fitting.first().copied())
}

/// Like `resolve`, and `command` lists the ids for someone who gave a wrong one.
pub(crate) fn find<'a>(
    wanted: &str,
    ids: impl Iterator<Item = &'a String> + Clone,
    command: &str,
) -> Result<String> {
    resolve(wanted, ids)?.cloned().ok_or_else(|| {
        refusal!(NotFound, "没有这个编号", "nothing has that id";
            "运行 `liltloom {command}` 查看编号", "Run `liltloom {command}` to see the ids")
    })
}
