/// A kind of text. `Default` stands for all that a person writes for people.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Register {
    Default,
    Technical,
    Professional,
    Social,
    Longform,
    /// Typed to an AI tool.
    Prompt,
}
