use liltloom_voice::Counter;

fn named() -> impl Iterator<Item = (u32, String)> {
    (0..1 << 16).filter_map(|id| Some((id, Counter(id).name()?)))
}

#[test]
fn names_lead_back_to_their_ids() {
    for (id, name) in named() {
        assert_eq!(Counter::named(&name), Some(Counter(id)), "{name}");
    }
    assert_eq!(Counter(u32::MAX).name(), None);
}

/// Journals hold these ids. New counters get new rows here; an old row never changes.
#[test]
fn released_ids_keep_their_meaning() {
    // A range of ids, whose words are of one language if it is given, and the FNV-1a of the names.
    let released = [
        (0..77, "", 0x6F5C_32AB_6B40_1973),
        (192..288, "", 0x49BF_4DA5_3AF0_3427),
        (352..400, "", 0xE999_4215_57D4_D882),
        (448..616, "", 0x9BCE_F161_962B_5B9A),
        (688..736, "", 0x7E23_8D77_E826_90F9),
        (768..1024, "", 0x1D0E_C4F4_A3A7_2A0F),
        (1024..11272, "zh.", 0x8878_C91A_B0EA_18C3),
        (1024..10912, "en.", 0x48E9_2E8A_84CD_83EF),
    ];
    for (ids, language, expected) in released {
        let names = named().filter(|(id, name)| ids.contains(id) && name.starts_with(language));
        let listing: String = names.map(|(id, name)| format!("{id} {name}\n")).collect();
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        assert_eq!(
            listing.bytes().fold(0xCBF2_9CE4_8422_2325, mix),
            expected,
            "{ids:?} {language}"
        );
    }
}
