//! Writes rules at random, and holds each game that they make to plain play.

use super::{Stop, both_ways, compare};
use crate::{Chance, Random};

/// The forms of each class. A `$` and a letter stands for another class, and the forms before the `|` have none.
#[rustfmt::skip]
const GRAMMAR: &[(char, &[&str])] = &[
    ('s', &["(to)", "(from)", "(site)", "(between)", "(last To)", "(last From)", "5", "|", "(ahead $s $d)", "(+ $s $n)",
        "(regionSite $r index:0)", "(where \"Disc\" $p)", "(if $b $s $s)", "(handSite $p)"]),
    ('n', &["0", "1", "2", "-1", "(mover)", "(next)", "(var)", "(score Mover)", "(count Moves)", "|", "(who at:$s)",
        "(what at:$s)", "(state at:$s)", "(count at:$s)", "(row of:$s)", "(count Sites in:$r)", "(count Pieces $p)",
        "(- $n $n)", "(max $n $n)", "(% $n 3)", "(if $b $n $n)", "(size Group at:$s)"]),
    ('b', &["(is Empty (to))", "(is Enemy (who at:(to)))", "(is Friend (who at:(between)))", "(is Prev Mover)", "(is Line 3)",
        "|", "(is Empty $s)", "(is Occupied $s)", "(is Enemy $n)", "(is In $s $r)", "(not $b)", "(and $b $b)", "(or $b $b)",
        "(= $n $n)", "(< $n $n)", "(= $s $s)", "(all Sites $r if:$b)", "(no Pieces $p)", "(can Move $m)",
        "(is Line 3 byLevel:True)", "(is Line 4 contiguous:False)", "(is Related Diagonal $s $s)", "(< (+ $s (var)) 12)"]),
    ('r', &["(sites Empty)", "(sites Board)", "(sites Outer)", "(sites Top)", "(sites Mover)", "|", "(sites Occupied by:$p)",
        "(sites Around $s)", "(sites Around $r $d)", "(union $r $r)", "(intersection $r $r)", "(difference $r $r)",
        "(forEach $r if:$b)", "(expand $r)", "(sites {$s $s})", "(if $b $r $r)", "(sites To $m)"]),
    ('p', &["Mover", "Next", "P1", "P2", "|"]),
    ('d', &["N", "E", "SW", "Orthogonal", "Diagonal", "Adjacent", "|"]),
    ('w', &["Forward", "Forwards", "(directions {FL FR})", "|", "$d", "$d", "(difference Adjacent OppositeDirection)"]),
    ('t', &["", "", "|", "(then $e)"]),
    ('a', &["", "(apply (remove (to)))", "|", "(apply if:$b $e)", "(apply $e)"]),
    ('e', &["(moveAgain)", "(remove (last From))", "(addScore Mover 1)", "|", "(set Var $n)", "(remove $r)", "(add (to $s) $t)",
        "(set State at:$s 1)", "(if $b $e $e)", "(and $e $e)", "(forEach Site $r $e)", "(fromTo (from $s) (to $s) $t)",
        "(fromTo (from $s) (to $s) copy:True)", "(fromTo (from $s) (to $s) count:2)",
        "(priority $e $e)", "(custodial (from (last To)) $d (between if:$b (apply (remove (between)))) (to if:$b))"]),
    ('g', &["(move Step (to if:(is Empty (to))))", "|", "(move Step $w (to if:$b $a) $t)", "(move Slide $w (to if:$b $a) $t)",
        "(move Slide $d (between (max 2) if:$b) $t)", "(move Hop $w (between if:$b (apply (remove (between)))) (to if:$b) $t)",
        "(move Hop (between before:2 (range 1 2) after:1 if:$b) (to if:$b $a))", "(move Leap {{F F R F} {F F L F}} (to if:$b $a))",
        "(forEach Direction $w (to if:$b (apply (move (from) (to) $t))))",
        "(or $g $g $t)", "(if $b $g $g)", "(priority $g $g)", "(do $g ifAfterwards:$b)", "(move (from) (to $r if:$b $a) $t)"]),
    ('m', &["(move Add (to (sites Empty)))", "(forEach Piece)", "|", "(move Add (to $r if:$b) $t)", "(move Remove $r $t)",
        "(move Select (from $r if:$b) $t)", "(move (from $r) (to $r if:$b $a) $t)", "(forEach Piece $g $t)", "(forEach Piece $g Next)",
        "(or $m $m $t)", "(or $m (move Pass))", "(if $b $m $m)", "(priority $m $m $t)", "(do $m ifAfterwards:$b $t)",
        "(forEach Site $r (move (from (site)) (to $s if:$b)))", "(move Shoot (piece \"Disc1\") (from $s))"]),
];

const BOARDS: &[&str] =
    &["(square 4)", "(square 8)", "(hex 3)", "(rectangle 7 11)", "(square 5) use:Vertex", "(square 12)", "(square 24)"];
const METAS: &[&str] = &["", "", "", "(meta (swap))", "(meta (no Repeat))"];
const STARTS: &[&str] = &["", "", r#"(place Stack "Disc2" 6)"#];

fn pick<'a>(random: &mut Random, options: &[&'a str]) -> &'a str {
    options[random.below(options.len() as u32) as usize]
}

/// Replaces each class in a text with one of its forms, nested at most `depth` deep.
fn fill(random: &mut Random, text: &str, depth: u32) -> String {
    let mut parts = text.split('$');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |written, part| {
        let forms = GRAMMAR.iter().find(|class| part.starts_with(class.0)).unwrap().1;
        let forms: Vec<_> =
            forms.iter().copied().take_while(|&form| depth > 0 || form != "|").filter(|&form| form != "|").collect();
        let form = pick(random, &forms);
        written + &fill(random, form, depth.saturating_sub(1)) + &part[1..]
    })
}

fn game(seed: u64) -> String {
    let random = &mut Random::new(seed);
    let (board, meta, start) = (pick(random, BOARDS), pick(random, METAS), pick(random, STARTS));
    // A piece whose moves ask what pieces can do would never finish.
    let moves =
        std::iter::repeat_with(|| fill(random, "$g", 3)).find(|moves| !moves.contains("(forEach Piece)")).unwrap();
    let rules =
        fill(random, "(play (or $m (forEach Piece))) (end (if (and (< 20 (count Moves)) $b) (result Mover Win)))", 3);
    format!(
        r#"(game "Random" (players {{(player N) (player S)}})
            (equipment {{(board {board}) (hand Each) (piece "Disc" Each {moves}) (regions P1 (sites Left)) (regions P2 (sites Right))}})
            (rules {meta} (start {{(place "Disc1" (sites Bottom)) (place "Disc2" (sites Top)) {start}}}) {rules}))"#
    )
}

/// `LUDII_SEEDS` sets the number of games and `LUDII_FIRST_SEED` the first, for a long search.
#[test]
fn random_rules_play_alike_with_and_without_passes() {
    let (first, seeds) = (super::setting("LUDII_FIRST_SEED", 0), super::setting("LUDII_SEEDS", 60));
    let mut compared = 0;
    for (seed, text) in (first..first + seeds).map(|seed| (seed, game(seed))) {
        match both_ways(&text).map(|games| compare(&games, seed, 24)) {
            Some(Ok(())) => compared += 1,
            Some(Err(Stop::Fault(cause))) if cause.contains("not finish") || cause.contains("need room") => {}
            Some(Err(stop)) => panic!("{stop:?} in\n{text}"),
            None => {}
        }
    }
    assert!(compared * 4 >= seeds * 3, "only {compared} of {seeds} games compile and finish");
}
