//! Stands in for native code on the processors that have none.

use crate::ir::Program;
use crate::machine::Run;

pub(crate) enum Native {}

impl Native {
    pub(crate) fn new(_: &Program) -> Option<Self> {
        None
    }

    #[allow(unsafe_code)]
    pub(crate) unsafe fn run(&self, _: &mut Run<'_>, _: &mut [u64]) -> u64 {
        match *self {}
    }
}
