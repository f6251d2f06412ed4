//! Choices draw uniformly, and loops end when the fuel does.

use std::collections::BTreeMap;

use super::board::{Board, IS_EVEN, LIST, PLAY, ROWS, VARS, runtime, steps};
use super::{HERE, for_each_in};
use crate::ir::{Builder, Place, Program, Value};
use crate::passes::{Passes, compile};
use crate::{Function, Tier};

/// Three pieces on a board of 4 by 4, whose sites have the state of their number.
fn board() -> Board {
    let mut board = Board::new();
    (0..16).for_each(|site| board.put(site, u8::from([0, 5, 6].contains(&site)), site as u8));
    board
}

/// A step forward or forward to the right onto an empty site, a drop on an even site of the pieces, or a pass.
fn random_move(passes: Passes, room: u32) -> Program {
    let b = Builder::new(1, passes);
    b.scope(|made| {
        let offer = |from: Value, to: Value| {
            b.offer(|| {
                b.call(&LIST, &[from, to, 0.into()]);
                b.leave(made);
            });
        };
        let offers = || {
            for_each_in(&b, b.load(ROWS, 1), |from| {
                for_each_in(&b, b.lookup(&steps(4, &[(0, 1), (1, 1)]), from), |to| {
                    b.when(b.contains(b.load(ROWS, 0), to), || offer(from, to));
                });
                b.when(b.call(&IS_EVEN, &[from]), || offer(from, from));
            });
            offer((-1).into(), (-1).into());
        };
        b.choose(HERE, offers, || _ = b.call(&PLAY, &[]));
    });
    let overflows = b.load(VARS, 0);
    compile(b.finish(overflows), passes, &runtime(room))
}

#[test]
fn each_move_is_as_likely_as_any_other() {
    for passes in [Passes::NONE, Passes::without(&[crate::passes::Pass::Shifting]), Passes::default()] {
        let (function, mut board) = (Function::<Board>::new(random_move(passes, 100), Tier::Portable), board());
        (0..8000).for_each(|_| assert_eq!(function.run(&mut board), 0));
        let mut counts = BTreeMap::new();
        board.listed.iter().for_each(|&[from, to, _]| *counts.entry((from, to)).or_insert(0) += 1);
        let moves = [(-1, -1), (0, 0), (0, 4), (5, 9), (5, 10), (6, 6), (6, 10), (6, 11)];
        assert_eq!(counts.keys().copied().collect::<Vec<_>>(), moves);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
}

#[test]
fn too_many_offers_go_to_the_overflow() {
    // Eight offers of two words each.
    for (room, overflows) in [(0, 1), (15, 1), (16, 0)] {
        let mut board = board();
        assert_eq!(board.run(&random_move(Passes::NONE, room)), overflows);
        assert_eq!(board.listed.len() as i32, 1 - overflows);
    }
}

#[test]
fn a_loop_without_fuel_is_left_and_what_follows_runs() {
    for passes in [Passes::NONE, Passes::default()] {
        let (b, mut board) = (Builder::new(1, passes), board());
        b.repeat(Place(7), |_| b.repeat(Place(8), |_| ()));
        b.each(Place(9), b.load(ROWS, 0), true, |site| b.store(VARS, 1, site));
        b.call(&PLAY, &[]);
        let result = b.add(b.load(VARS, 0), b.load(VARS, 1));
        board.set_fuel(1000);
        assert_eq!(board.run(&compile(b.finish(result), passes, &runtime(0))), 1);
        assert_eq!(board.stalled_at, [8, 7, 9]);
    }
}
