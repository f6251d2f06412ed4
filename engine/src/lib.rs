//! The IR that rules are compiled to, the passes that improve it, and the back ends that run it.
//!
//! This crate knows no ludeme and no syntax. A [`Machine`] lends it memory and intrinsics.

mod function;
pub mod ir;
pub mod machine;
#[cfg_attr(target_arch = "wasm32", path = "wasm/mod.rs")]
#[cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32")),
    path = "native/unsupported.rs"
)]
mod native;
pub mod passes;
mod portable;
pub mod site_set;
mod switches;
#[cfg(test)]
mod tests;
mod types;

pub use function::{Function, Tier};
pub use machine::Machine;
