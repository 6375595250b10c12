//! Public samples of each host's files, kept outside the repository.

mod common;

use std::fs;
use std::path::Path;

use common::{read, texts};
use serde_json::Value;

#[test]
fn every_sample_gives_its_expected_messages() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/hosts/samples");
    let Ok(hosts) = fs::read_dir(&root) else {
        return println!("{} is absent", root.display());
    };
    let mut checked = 0;
    for file in hosts.flatten().flat_map(|host| fs::read_dir(host.path())).flatten().flatten() {
        let path = file.path();
        let Ok(expected) = fs::read(path.with_extension("expected.json")) else { continue };
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        let expected = expected["messages"].as_array().unwrap().iter();
        let expected: Vec<&str> = expected.map(|text| text.as_str().unwrap().trim()).collect();
        for name in [file.file_name().to_str().unwrap(), "-"] {
            let (typed, report) = read(name, fs::read(&path).unwrap());
            let found: Vec<&str> = texts(&typed).into_iter().map(str::trim).collect();
            assert_eq!(found, expected, "{path:?}");
            assert!(typed.iter().all(|typed| typed.at.is_some()), "{path:?} lost a date");
            assert!(report.format.is_history(), "{path:?}");
            assert_eq!(report.warning.is_some(), expected.is_empty(), "{path:?}");
        }
        checked += 1;
    }
    assert!(checked > 0);
}
