//! Gathering the figures of a drawn portrait.

use super::explain::{measure, portrayed};
use crate::error::Result;
use crate::evidence::Slice;
use crate::requests::DrawPortrait;
use crate::{Band, Picture, Sign, Spread, Store, Subject};

pub(crate) fn draw(store: &Store, request: DrawPortrait) -> Result<Picture> {
    store.read(|profile| {
        let (evidence, locale) = (profile.evidence(), store.locale().for_voice());
        let slice = portrayed(profile, request.register, request.writing);
        let (sampled, size) = (evidence.sampled(&slice), evidence.size(&slice));
        let (voice, writing, messages, characters) =
            (sampled.voice(), slice.writing, size.messages, size.characters);
        let global = evidence.slices().into_iter().filter(|slice| slice.workspace.is_none());
        let subject = |slice: Slice| Subject {
            messages: evidence.size(&slice).messages,
            writing: slice.writing,
            register: slice.register,
        };
        let mut picture = Picture {
            writing,
            register: slice.register,
            messages,
            characters,
            messages_needed: voice.shortfall(),
            available: global.map(subject).collect(),
            traits: Vec::new(),
            rhythm: Vec::new(),
            marks: Vec::new(),
            words: Vec::new(),
            shifts: Vec::new(),
            recent_messages: 0,
        };
        if messages == 0 {
            return Ok(picture);
        }
        picture.traits.extend(voice.traits(locale).into_iter().map(measure));
        picture.rhythm.extend(voice.rhythm(locale).into_iter().map(spread));
        picture.marks.extend(voice.punctuation(locale).into_iter().map(sign));
        picture.words.extend(voice.favourites(locale).into_iter().map(sign));
        if let Some([earlier, recent]) = evidence.earlier_and_recent(&slice) {
            let shifts = slice.voice(&recent).shifts(&slice.voice(&earlier), locale);
            picture.shifts.extend(shifts.into_iter().map(measure));
            picture.recent_messages = recent.messages();
        }
        Ok(picture)
    })
}

fn sign((text, row): (&str, liltloom_voice::Evidence)) -> Sign {
    Sign { text: text.to_owned(), measure: measure(row) }
}

fn spread(spread: liltloom_voice::Spread) -> Spread {
    let band = |liltloom_voice::Band { from, share, usual }| Band { from, share, usual };
    Spread { median: measure(spread.median), bands: spread.bands.into_iter().map(band).collect() }
}
