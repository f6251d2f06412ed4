//! Compiles a game description and plays it.
