//! Reads game descriptions: parser, options, defines and diagnostics.
