//! Internal to Liltloom: documents and hosts' histories as typed messages. No API is promised.

pub mod read;
