//! Completion, hover and the other services that editors offer authors.
