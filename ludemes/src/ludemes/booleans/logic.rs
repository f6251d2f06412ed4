//! Combines conditions.

use crate::prelude::*;

ludemes!(
    /// Whether a condition is false.
    #[ludeme("not", example = "(not True)")]
    fn not(b: &mut Builder, condition: Bool) -> Built<Bool> {
        Ok(b.bool_op(BoolOp::Not(Box::new(condition))))
    }
);
