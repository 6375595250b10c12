//! Workspaces are folder paths. They are compared as text, except where privacy is at stake.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::error::{Result, check_length, check_range};

pub(crate) const MAX_CHARS: usize = 4096;

/// One spelling for each folder: no `.`, `..` or trailing slash.
pub(crate) fn clean(workspace: &str) -> String {
    path_clean::clean(workspace).to_string_lossy().into_owned()
}

pub(crate) fn checked(workspace: Option<&str>) -> Result<Option<String>> {
    workspace
        .map(|path| check_length("workspace", path, MAX_CHARS).map(|()| clean(path)))
        .transpose()
}

/// Patterns as people type and paste them: with `~`, or in quotes.
pub(crate) fn spelled_out(patterns: Vec<String>) -> Vec<String> {
    let spell = |pattern: String| {
        let pattern = pattern.trim().trim_matches(['"', '\'']);
        match (Path::new(pattern).strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest).to_string_lossy().into_owned(),
            _ => pattern.to_owned(),
        }
    };
    patterns.into_iter().map(spell).collect()
}

pub(crate) fn check_patterns(list: &str, patterns: &[String]) -> Result<()> {
    check_range(&format!("{list}.length"), patterns.len(), 0..=100)?;
    for (index, pattern) in patterns.iter().enumerate() {
        let field = format!("{list}[{index}]");
        check_length(&field, pattern, MAX_CHARS)?;
        Pattern::new(pattern).map_err(|error| {
            refusal!(
                InvalidRequest,
                "{field} 不是有效的通配模式：{error}",
                "{field} is not a glob pattern: {error}"
            )
        })?;
    }
    Ok(())
}

/// Whether a scope covers a place. `None` is the global scope, or no place in particular.
pub(crate) fn covers(scope: Option<&str>, place: Option<&str>) -> bool {
    scope.is_none_or(|scope| place.is_some_and(|place| Path::new(place).starts_with(scope)))
}

/// Whether a pattern names the workspace or a folder above it.
pub(crate) fn is_listed(patterns: &[String], workspace: &str) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    patterns.iter().any(|pattern| {
        // `/work/**` is meant to include `/work`, and folders below a match count anyway.
        let pattern =
            clean(pattern.strip_suffix("/**").filter(|top| !top.is_empty()).unwrap_or(pattern));
        // A folder's own name may hold brackets.
        Path::new(workspace).starts_with(&pattern)
            || Pattern::new(&pattern).is_ok_and(|glob| {
                Path::new(workspace)
                    .ancestors()
                    .any(|folder| glob.matches_path_with(folder, options))
            })
    })
}

/// The same, by whatever spelling either names the folder: through a link, or in another case.
pub(crate) fn is_listed_by_any_path(patterns: &[String], workspace: &str) -> bool {
    if patterns.is_empty() || is_listed(patterns, workspace) {
        return !patterns.is_empty();
    }
    let real = resolved(Path::new(workspace));
    let spelled = |path: &Path| {
        let path = path.to_string_lossy().into_owned();
        if cfg!(any(windows, target_os = "macos")) { path.to_lowercase() } else { path }
    };
    let is_above = |pattern: &String| {
        // A name with brackets was escaped when it was listed.
        let folder = pattern.replace("[[]", "[").replace("[]]", "]");
        real.ancestors().any(|above| same_file::is_same_file(above, &folder).unwrap_or(false))
    };
    let real_patterns = patterns.iter().map(|it| spelled(&resolved(Path::new(it))));
    is_listed(&Vec::from_iter(real_patterns), &spelled(&real)) || patterns.iter().any(is_above)
}

/// A hash of where a repository is fetched from, the same for its HTTPS and SSH addresses.
pub(crate) fn remote(folder: &Path) -> Option<u64> {
    let config = std::fs::read_to_string(folder.join(".git/config")).ok()?;
    let url = config
        .lines()
        .find_map(|line| line.trim().strip_prefix("url")?.trim().strip_prefix('='))?;
    let address = url.trim().rsplit("://").next()?.rsplit('@').next()?;
    Some(crate::ids::edition(
        &address.trim_end_matches('/').trim_end_matches(".git").replace(':', "/").to_lowercase(),
        0,
    ))
}

/// For a folder in a linked git worktree, the same folder in the repository's own checkout.
pub(crate) fn in_main_checkout(folder: &str) -> Option<String> {
    let folder = Path::new(folder);
    let top = folder.ancestors().find(|it| it.has_root() && it.join(".git").exists())?;
    let link = std::fs::read_to_string(top.join(".git")).ok()?;
    let own = path_clean::clean(top.join(link.strip_prefix("gitdir:")?.trim()));
    let shared = own.parent().filter(|it| it.ends_with("worktrees"))?.parent()?;
    let main = if shared.ends_with(".git") { shared.parent()? } else { shared };
    Some(clean(&main.join(folder.strip_prefix(top).ok()?).to_string_lossy()))
}

/// Whether a folder lies in another machine's project: by git remote where both have one, or else by name.
pub(crate) fn is_in_project(folder: &str, theirs: &str, their_remote: Option<u64>) -> bool {
    let name = theirs.rsplit(['/', '\\']).next();
    Path::new(folder).ancestors().any(|above| {
        match their_remote.and_then(|theirs| Some((theirs, remote(above)?))) {
            Some((theirs, ours)) => theirs == ours,
            None => above.file_name().and_then(|it| it.to_str()) == name,
        }
    })
}

/// With the links resolved in as much of it as exists.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    // On Windows, a path from the root may still lack its drive.
    let whole = std::path::absolute(path).ok().filter(|_| path.has_root());
    let path = whole.as_deref().unwrap_or(path);
    let real = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path_clean::clean(path.ancestors().find_map(real).unwrap_or_else(|| path.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_workspace_covers_the_folders_below_it_and_no_neighbour() {
        assert!(covers(Some("/ws/a"), Some("/ws/a/docs")));
        assert!(!covers(Some("/ws/a"), Some("/ws/ab")));
        assert!(!covers(Some("/ws/a"), None));
        assert!(covers(None, Some("/ws/a")));
    }

    #[test]
    fn patterns_reach_down_but_not_sideways() {
        for (pattern, workspace, listed) in [
            ("/ws/blog/", "/ws/blog/2026", true),
            ("/ws/**", "/ws", true),
            ("/ws/*-notes", "/ws/my-notes/x", true),
            ("/ws/*-notes", "/ws/deep/my-notes", false),
            ("/ws/blog", "/ws/blog2", false),
        ] {
            assert_eq!(
                is_listed(&[pattern.to_owned()], workspace),
                listed,
                "{pattern} {workspace}"
            );
        }
    }
}
