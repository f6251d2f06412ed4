use ludii_lang::limits::{MAX_FILE_BYTES, MAX_NESTING};

use crate::{description, errors};

#[track_caller]
fn check_refused(preamble: &str, body: &str, reason: &str) {
    let found = errors(&format!("{preamble}(game \"G\" {body})"));
    assert!(found[0].ends_with(reason), "{found:?}");
}

fn nested(open: &str, depth: usize) -> String {
    format!("{}1{}", open.repeat(depth), ")".repeat(depth))
}

#[test]
fn nesting_is_bounded_as_written_and_as_expanded() {
    let deepest = format!("(game \"G\" {})", nested("(a ", MAX_NESTING - 1));
    assert_eq!(description(&deepest).game.to_string(), deepest);
    check_refused("", &nested("(a ", 100_000), "nested more than 200 deep");
    check_refused(r#"(define "D" (a (a (a #1))))"#, &nested("(\"D\" ", 80), "nested more than 200 deep");
}

#[test]
fn recursion_is_refused() {
    check_refused(r#"(define "A" (f "B")) (define "B" "A")"#, r#""A""#, r#"the define "A" calls itself"#);
    check_refused(r#"(define "W" (#1 #1))"#, r#"("W" "W")"#, "more than 100 deep");
    check_refused(r#"(option "O" <O> args:{<a>} {(item "I" <(f <O>)> "")})"#, "<O>", "the option <O> refers to itself");
}

#[test]
fn explosions_are_refused() {
    let reason = "expands to more than 2000000 tokens";
    let defines: String = (1..60).map(|n| format!(r#"(define "D{n}" "D{0}" "D{0}")"#, n + 1)).collect();
    check_refused(&defines, r#""D1""#, reason);
    let option = |n| format!(r#"(option "O" <T{n}> args:{{<a>}} {{(item "I" <<T{0}> <T{0}>> "")}})"#, n + 1);
    check_refused(&(1..60).map(option).collect::<String>(), "<T1>", reason);
    check_refused(r#"(define "D" {#1 #1})"#, &nested("(\"D\" ", 60), reason);
    check_refused("", &"{0..9999}".repeat(300), reason);
}

#[test]
fn long_ranges_and_files_are_refused() {
    check_refused("", "{0..2000000000}", "more than 10000 items");
    check_refused("", r#"{"A1".."Z4000000000"}"#, "more than 10000 items");
    check_refused(&" ".repeat(MAX_FILE_BYTES), "", "larger than the limit of 4 MiB");
}
