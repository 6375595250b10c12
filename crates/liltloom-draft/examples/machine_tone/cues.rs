//! Checks each cliché against the corpora.

use liltloom_draft::{CUES, cue_name, cues_in};

use crate::corpus::{Corpus, Set};

pub(crate) fn report(corpus: &Corpus, language: &str) {
    let samples = corpus.samples.iter().filter(|it| matches!(it.set, Set::Paired | Set::Answers));
    let paired = samples.map(|sample| (sample.machine, &sample.text));
    let blogs = corpus.authors.iter().filter(|author| author.set == Set::Blogs);
    let own = blogs.flat_map(|author| &author.messages).map(|text| (false, text));
    let (mut seen, mut chars) = (vec![[0u32; 2]; CUES.len()], [0.0; 2]);
    for (machine, text) in paired.chain(own) {
        chars[usize::from(machine)] += text.chars().count() as f32;
        cues_in(text).for_each(|id| seen[usize::from(id)][usize::from(machine)] += 1);
    }
    let names = CUES.filter_map(cue_name).zip(seen).filter(|cue| cue.0.starts_with(language));
    let mut rates = [0.0; 2];
    for (name, [human, machine]) in names {
        let rate = [human as f32 / chars[0], machine as f32 / chars[1]];
        rates = [0, 1].map(|at| rates[at] + rate[at] * 1e4);
        println!("{name}\t{machine}\t{human}\t{:.1}", rate[1] / rate[0]);
    }
    println!("per 10,000 characters: models {:.1}, people {:.2}", rates[1], rates[0]);
}
