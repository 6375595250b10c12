/// A manner of writing. `Default` stands for all of a person's writing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Register {
    Default,
    Technical,
    Professional,
    Social,
    Longform,
}
