//! Embeds the browser's files afresh when one is added or removed. `rust-embed` itself notices only changed ones.

fn main() {
    println!("cargo::rerun-if-changed=dist");
}
