//! Baseline: the cost of starting a Rust program.

fn main() {}
