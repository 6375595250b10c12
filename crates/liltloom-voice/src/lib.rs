//! Internal to Liltloom: how a person writes, as counts over a closed vocabulary.
