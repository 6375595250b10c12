//! Refits and measures the machine-tone weights. `docs/checking.md` describes the folders.

mod answers;
mod corpus;
mod cues;
mod fit;
mod pastes;
mod scores;

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use corpus::{Corpus, FOLDS};
use fit::{Model, Trainer};

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let [task @ ("fit" | "tone" | "pasted" | "cliches"), folder, clones] = arguments[..] else {
        eprintln!("usage: machine_tone fit|tone|pasted|cliches CORPORA_DIR CLONES_DIR");
        return ExitCode::from(2);
    };
    for language in ["zh", "en"] {
        println!("== {language}");
        let corpus = Corpus::read(Path::new(folder), Path::new(clones), language);
        if task == "cliches" {
            cues::report(&corpus, language);
            continue;
        }
        let trainer = Trainer::new(&corpus);
        let without = |fold| trainer.fit(|sample| sample.fold != fold);
        let mut models: Vec<Model> = (0..FOLDS).map(without).collect();
        let shift = scores::calibrate(&corpus, &models);
        models.iter_mut().for_each(|model| model.bias += shift);
        match task {
            "tone" => scores::report(&corpus, &trainer, &models, shift),
            "pasted" => pastes::report(&corpus, &models),
            _ => {
                let mut model = trainer.fit(|_| true);
                model.bias += shift;
                let path = format!("{}/data/tone/{language}.tsv", env!("CARGO_MANIFEST_DIR"));
                fs::write(path, model.file()).expect("the data folder is writable");
            }
        }
    }
    ExitCode::SUCCESS
}

fn share(outcomes: impl Iterator<Item = bool>) -> f32 {
    let (hits, all) = outcomes.fold((0, 0), |(hits, all), hit| (hits + usize::from(hit), all + 1));
    hits as f32 / all as f32
}
