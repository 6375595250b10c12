mod bans;
mod cliches;
mod corpora;
mod edits;
mod properties;
mod stated;
mod tone;
