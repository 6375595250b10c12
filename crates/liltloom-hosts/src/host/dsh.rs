use super::HostSpec;

pub(crate) const HOST: HostSpec = HostSpec {
    moved: |machine| machine.folder_in("DSH_HOME"),
    patches: Some("cordis.patch.yml"),
    memory_file: Some("AGENTS.md"),
    histories: &["sessions/**/*.jsonl.zstd", "sessions/**/*.jsonl"],
    next_step: [
        "用过 TypeScript 版？`liltloom import 它的导出文件` 可以带上原来的规则。",
        "Coming from the TypeScript Liltloom? `liltloom import ITS_EXPORT` brings your rules along.",
    ],
    ..HostSpec::new("dsh", "DeepSeek Harness", ".dsh")
};
