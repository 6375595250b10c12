//! Regenerates `data/backgrounds/`: `fit_backgrounds CORPORA_DIR`.

#[allow(dead_code, reason = "shared with `measure`, which also reads the texts")]
mod corpora;

use std::path::{Path, PathBuf};

use corpora::{Corpus, kept, language};
use liltloom_text::script::Writing;
use liltloom_voice::Backgrounds;

fn main() -> std::io::Result<()> {
    let folder =
        PathBuf::from(std::env::args_os().nth(1).expect("usage: fit_backgrounds CORPORA_DIR"));
    let out = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/backgrounds");
    for writing in [Writing::Zh, Writing::En] {
        let Corpus { chat, prose } = Corpus::read(&folder, writing);
        let tables = Backgrounds::fit(&kept(&chat, &[]), &kept(&prose, &[])).to_tsv();
        for (manner, table) in ["chat", "prose"].into_iter().zip(tables) {
            let path = out.join(format!("{}-{manner}.tsv", language(writing)));
            std::fs::write(&path, table)?;
            println!("wrote {}", path.display());
        }
    }
    Ok(())
}
