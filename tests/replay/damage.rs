use std::fs;
use std::sync::Arc;
use std::time::Duration;

use liltloom::audit::Auditor;
use liltloom::ops::{
    AddRule, CompactData, ListRules, Message, ReadSettings, SetRuleState, UpdateSettings,
};
use liltloom::{Code, Options, Store};
use liltloom::{Mode, SettingsPatch};
use liltloom_journal::disk::Folder;
use liltloom_journal::{Journal, Record};
use serde_json::json;

use crate::common::files;
use crate::{Home, column};

fn small() -> Home {
    let home = Home::new();
    for statement in ["第一条", "第二条", "第三条"] {
        home.on(1).run(AddRule::new(statement)).unwrap();
    }
    home
}

fn flip(home: &Home, layer: &str, text: &str) {
    let (path, text) = (home.journal(layer), text.as_bytes());
    let mut bytes = fs::read(&path).unwrap();
    let at = bytes.windows(text.len()).rposition(|window| window == text).unwrap();
    bytes[at] ^= 1;
    fs::write(path, bytes).unwrap();
}

fn journal(home: &Home) -> Journal {
    Journal::new(Arc::new(Folder::new(home.path())), Duration::from_secs(5))
}

#[test]
fn damage_is_placed_and_salvage_recovers_the_rest() {
    let home = small();
    assert!(home.run("verify").ok().contains("whole"));
    flip(&home, "style", "第二条");
    let (ran, found) = (home.run("verify"), home.json("verify"));
    let offset = &found["damage"][0]["offset"];
    assert!(
        ran.status == Some(1)
            && ran.stderr.contains(&format!("journal at byte {offset} (sequence 2)")),
        "{ran:?}"
    );
    assert_eq!(
        (&found["code"], &home.json("log")["code"]),
        (&json!("STORE_CORRUPT"), &json!("STORE_CORRUPT"))
    );

    assert_eq!(home.json("salvage store/inside")["code"], "INVALID_REQUEST");
    assert_eq!(column(&home.json("salvage new")["lost"], "fromSeq"), json!([2]));
    assert_eq!(home.json("salvage new")["code"], "INVALID_REQUEST");
    let new = Store::open(home.0.path().join("new"), Options::default());
    new.run(AddRule::new("第四条")).unwrap();
    let mut kept: Vec<_> =
        new.run(ListRules::new()).unwrap().into_iter().map(|it| it.statement).collect();
    kept.sort();
    assert_eq!(kept, ["第一条", "第三条", "第四条"]);
}

#[test]
fn a_flipped_bit_in_any_byte_is_reported() {
    let home = small();
    home.on(1).run(UpdateSettings::new(SettingsPatch::new().model_tool_enabled(true))).unwrap();
    home.on(1).run(Message::new("今天先到这里吧")).unwrap();
    let auditor = Auditor::open(home.path(), Options::default()).unwrap();
    for (name, bytes) in
        files(&home.path()).into_iter().filter(|(name, _)| !name.ends_with("reserve"))
    {
        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1 << (at % 8);
            fs::write(home.path().join(&name), flipped).unwrap();
            let found = auditor.verify().unwrap();
            let damage = found.damage.iter().map(|it| (&it.file, it.offset));
            let mut places = damage.chain(found.torn.iter().map(|it| (&it.file, it.offset)));
            assert!(
                places.any(|(file, offset)| name.ends_with(file) && offset <= at as u64),
                "{name:?} at {at}"
            );
        }
        fs::write(home.path().join(name), bytes).unwrap();
    }
}

#[test]
fn a_torn_tail_is_a_warning_and_a_missing_store_is_not_whole() {
    let home = Home::new();
    assert_eq!(home.json("verify")["code"], "STORE_UNAVAILABLE");
    home.on(1).run(AddRule::new("第一条")).unwrap();
    let path = home.journal("style");
    fs::write(&path, [fs::read(&path).unwrap(), b"half a record".to_vec()].concat()).unwrap();
    assert!(home.run("verify").ok().contains("torn tail"));
}

#[test]
fn salvage_never_revives_a_consent_that_a_lost_record_withdrew() {
    let home = small();
    let patch = SettingsPatch::new().model_tool_enabled(true);
    home.on(1).run(UpdateSettings::new(patch)).unwrap();
    let patch = SettingsPatch::new()
        .model_tool_enabled(false)
        .auto_workspace_globs(vec!["/mark".to_owned()]);
    home.on(2).run(UpdateSettings::new(patch)).unwrap();
    flip(&home, "control", "/mark");
    assert_eq!(home.json("salvage new")["consentsWithdrawn"], true);
    let new = Store::open(home.0.path().join("new"), Options::default());
    let settings = new.run(ReadSettings::new()).unwrap();
    assert_eq!((settings.model_tool_enabled, settings.invocation_mode), (false, Mode::Disabled));
}

#[test]
fn a_cache_that_disagrees_is_reported_and_never_trusted() {
    let home = small();
    let id = home.on(1).run(AddRule::new("第四条")).unwrap().id;
    (0..260)
        .for_each(|nth| drop(home.on(1).run(SetRuleState::new(&id).locked(nth % 2 == 1)).unwrap()));
    let state = home.json("state");
    assert_eq!(home.json("verify")["badCaches"], json!([]));

    let journal = journal(&home);
    let mut writer = journal.write().unwrap();
    let (cursor, mut cached) = writer.view().snapshot("style").unwrap();
    let at = cached.windows(3).position(|window| window == "一".as_bytes()).unwrap();
    cached[at..at + 3].copy_from_slice("九".as_bytes());
    writer.save_snapshot("style", &cursor, &cached).unwrap();
    drop(writer);
    assert!(home.run("verify").ok().contains("disagrees"));
    assert_eq!(home.json("state"), state);
}

#[test]
fn a_record_is_kept_at_64_mib_and_refused_one_byte_past_it() {
    let home = small();
    let journal = journal(&home);
    let append = |bytes: usize| {
        let mut writer = journal.write().unwrap();
        let mut cursor = writer.view().read("style", &Default::default()).unwrap().cursor;
        let record = Record { seq: 4, kind: 999, body: vec![1; bytes].into(), ..Record::default() };
        writer.append("style", &mut cursor, &[record]).map(drop)
    };
    let before = files(&home.path());
    let refusal = liltloom::Error::from(append((64 << 20) + 1).unwrap_err());
    assert!(refusal.code() == Code::ResourceLimitReached && refusal.message().contains("64 MiB"));
    assert!(files(&home.path()) == before);

    append(64 << 20).unwrap();
    let writer = journal.write().unwrap();
    let tail = writer.view().read("style", &Default::default()).unwrap();
    assert_eq!(tail.records().last().unwrap().1.body.len(), 64 << 20);
}

#[test]
fn an_unknown_kind_asks_for_an_upgrade_and_is_never_dropped() {
    let home = small();
    let journal = journal(&home);
    let mut writer = journal.write().unwrap();
    let mut cursor = writer.view().read("style", &Default::default()).unwrap().cursor;
    let future = Record { seq: 4, kind: 999, version: 1, ..Record::default() };
    writer.append("style", &mut cursor, &[future]).unwrap();
    drop(writer);

    let before = files(&home.path());
    assert_eq!(home.json("verify")["code"], "UPGRADE_REQUIRED");
    assert_eq!(home.on(2).run(CompactData::new()).unwrap_err().code(), Code::UpgradeRequired);
    assert!(files(&home.path()) == before);
    assert_eq!(home.json("salvage new")["recovered"], 4);
}
