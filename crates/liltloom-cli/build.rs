//! On Linux the programs are linked at a fixed address. A hook starts with every prompt, and relocating
//! the binary's 50,000 pointers would take longer than its work. The cost is that its own code and
//! constants, unlike its stack, heap and libraries, are not placed at random.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_static = var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|it| it.contains("crt-static"));
    if var("TARGET").is_ok_and(|it| it.ends_with("-linux-gnu")) && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
