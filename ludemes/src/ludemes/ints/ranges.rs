//! Ranges of integers.

use crate::prelude::*;

ludemes!(
    /// The numbers from one to another, both included. With one number, just that one.
    #[ludeme("range", example = "(range 1 3)")]
    fn range(_: &mut Builder, min: Int, max: Option<Int>) -> Built<Range> {
        Ok(Range { min, max })
    }

    /// The range that holds one number.
    #[ludeme("exact", example = "(exact 2)")]
    fn exact(_: &mut Builder, value: Int) -> Built<Range> {
        Ok(Range { min: value, max: None })
    }

    /// The numbers from this one upwards.
    #[ludeme("min", example = "(min 2)")]
    fn at_least(b: &mut Builder, min: Int) -> Built<Range> {
        Ok(Range { min, max: Some(b.constant(INFINITY)) })
    }

    /// The numbers from `Undefined`, which is -1, up to this one.
    #[ludeme("max", example = "(max 2)")]
    fn at_most(b: &mut Builder, max: Int) -> Built<Range> {
        Ok(Range { min: b.constant(OFF), max: Some(max) })
    }
);
