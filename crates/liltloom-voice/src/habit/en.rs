//! The English habits of form. Those of vocabulary are in `data/en-groups.txt`.

use super::Category::*;
use super::catalogue::{BARE_ENDING, Entry, Mark, choice, choice_of, length};
use crate::count::form::Stop;
use crate::count::shape::{Shape::*, Span};

#[rustfmt::skip]
pub(super) static ENTRIES: &[Entry] = &[
    length("en:length:message", Verbosity, Span::Message),
    length("en:length:sentence", SentenceRhythm, Span::Sentence),

    choice_of("en:ending:bare", BARE_ENDING, ["Leave off the final punctuation of a {unit}", "End about {share} of the {unit}s without punctuation", "Close each {unit} with punctuation"]),
    choice("en:case:initial", LowerInitials, ["Start sentences in lowercase", "Start about {share} of the sentences in lowercase", "Start sentences with a capital"]),
    choice("en:case:i", LowerI, ["Write the pronoun “i” in lowercase", "Switch freely between “i” and “I”", ""]),
    choice("en:spacing:after-comma", CommaTight, ["Put no space after a comma", "Often skip the space after a comma", ""]),
    choice("en:spacing:tight-stop", StopTight, ["Run sentences together with no space between them", "Often skip the space between sentences", ""]),
    choice("en:spacing:double", StopDouble, ["Put two spaces between sentences", "Often put two spaces between sentences", ""]),
    choice("en:spacing:before-mark", MarkSpaced, ["Put a space before punctuation", "Often put a space before punctuation", ""]),
    choice("en:spelling:contractions", Contracted, ["Use contractions", "Mix contractions and full forms", "Spell verbs out instead of contracting them"]),
    choice("en:spelling:apostrophe", Unmarked, ["Drop the apostrophe in contractions (dont, im)", "Often drop the apostrophe in contractions (dont, im)", ""]),
    choice("en:spelling:british", British, ["Use British spelling (colour, realise)", "", ""]),
    choice("en:mark:serial-comma", SerialCommas, ["Use the Oxford comma", "", "Leave out the comma before the last item of a series"]),
    choice("en:layout:paragraphs", SeveralParagraphs, ["Break the text into paragraphs with blank lines", "", ""]),

    Mark::new(BrokenLines, "break lines within a paragraph", "").entry("en:layout:line-breaks", Structure),
    Mark::new(Lists, "set points out as a list", "use lists").tempting().entry("en:layout:lists", Structure),
    Mark::new(Headings, "add headings", "add headings").tempting().entry("en:layout:headings", Structure),
    Mark::new(Commas, "set off phrases with commas", "use commas").entry("en:mark:comma", SentenceRhythm),
    Mark::new(Periods, "", "use full stops").entry("en:mark:period", Formatting),
    Mark::new(Exclamations, "use exclamation marks", "use exclamation marks").closes(&[Stop::Exclamation]).tempting().neglected().entry("en:mark:exclamation", Tone),
    Mark::new(Questions, "ask questions", "use question marks").neglected().entry("en:mark:question", Tone),
    Mark::new(Repeats, "repeat an end mark", "").written("", "as in").entry("en:mark:repeat", Tone),
    Mark::new(Colons, "lead into things with a colon", "use colons").closes(&[Stop::Colon]).entry("en:mark:colon", Formatting),
    Mark::new(Semicolons, "join clauses with semicolons", "use semicolons").neglected().entry("en:mark:semicolon", Formatting),
    Mark::new(Parentheses, "put asides in parentheses", "use parentheses").neglected().entry("en:mark:parenthesis", Formatting),
    Mark::new(Quotes, "put terms in quotation marks", "use quotation marks").written("quotation marks", "typed as").entry("en:mark:quote", Formatting),
    Mark::new(Apostrophes, "", "").written("apostrophes", "typed as").entry("en:mark:apostrophe", Formatting),
    Mark::new(Dashes, "break in with a dash", "use dashes").written("dashes", "typed as").tempting().neglected().entry("en:mark:dash", Formatting),
    Mark::new(Ellipses, "trail off with an ellipsis", "use ellipses").written("ellipses", "typed as").closes(&[Stop::Ellipsis, Stop::Dots]).neglected().entry("en:mark:ellipsis", Tone),
    Mark::new(Tildes, "soften a phrase with a tilde (~)", "").closes(&[Stop::Tilde]).neglected().entry("en:mark:tilde", Tone),
    Mark::new(Slashes, "pair alternatives with a slash", "").entry("en:mark:slash", Formatting),
    Mark::new(Ampersands, "use an ampersand (&)", "").entry("en:mark:ampersand", Formatting),
    Mark::new(Hyphens, "hyphenate compounds", "hyphenate compounds").entry("en:mark:hyphen", Formatting),
    Mark::new(Arrows, "show steps with an arrow", "").written("", "typed as").entry("en:mark:arrow", Formatting),
    Mark::new(Bold, "put key phrases in bold", "use bold").tempting().entry("en:mark:bold", Formatting),
    Mark::new(Italics, "wrap a word in *asterisks*", "").entry("en:mark:italics", Formatting),
    Mark::new(Shouted, "stress a word in ALL CAPS", "").entry("en:case:shouted", Tone),
    Mark::new(Stretched, "stretch a word (sooo)", "").entry("en:spelling:stretched", Tone),
    Mark::new(LongWords, "reach for long, formal words", "keep to short, plain words").entry("en:spelling:long-words", Vocabulary),
    Mark::new(Emoji, "use emoji", "use emoji").written("", "such as").tempting().neglected().entry("en:mark:emoji", Tone),
    Mark::new(Emoticons, "add emoticons", "").written("", "such as").closes(&[Stop::Face]).neglected().entry("en:mark:emoticon", Tone),
];
