//! Holds optimised play to plain play.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Pass;
use crate::play::chance::Draws;
use crate::prelude::*;
use crate::testing::parse;
use crate::{Chance, Game, MoveList, Random, Settings, State};

fn descriptions(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    let files = entries.into_iter().flat_map(|path| if path.is_dir() { descriptions(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "lud")).collect()
}

fn shipped(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../games").join(name)
}

fn read(path: &Path) -> String {
    ludii_lang::decode(&std::fs::read(path).unwrap()).unwrap()
}

/// A game of placing discs on a square board whose rim is filled, where a condition allows.
fn placing(size: usize, condition: &str) -> String {
    format!(
        r#"(game "Placing" (players 2) (equipment {{(board (square {size})) (piece "Disc" Each)}})
            (rules (start (place "Disc1" (sites Outer))) (play (move Add (to (sites Empty) if:{condition})))
                (end (if (is Full) (result Mover Win)))))"#
    )
}

fn compile(text: &str, skipped: &[Pass]) -> Option<Game> {
    Game::compile_with(&parse(text).0, Settings::default().without(skipped)).ok()
}

fn legal(game: &Game, state: &State) -> MoveList {
    let mut moves = MoveList::new();
    game.legal_moves(state, &mut moves).unwrap();
    moves
}

fn tally(heads: impl Iterator<Item = Head>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    heads
        .filter(|head| head.kind != MoveKind::Pass)
        .for_each(|head| *counts.entry(format!("{head:?}")).or_default() += 1);
    counts
}

fn after_random_move(game: &Game, state: &State, random: &mut Random) -> State {
    let (mut state, seed) = (state.clone(), random.word());
    game.change(&mut state, random, |ctx| {
        (ctx.draws, ctx.whims, ctx.memo) = (Draws::Replayed(0), seed, Some(Box::default()));
        ctx.memo.iter_mut().for_each(|memo| memo.begin(&ctx.state.history));
        ctx.play_random_move();
    })
    .unwrap();
    state
}

/// All of a position that does not depend on the passes.
fn summary(game: &Game, state: &State) -> impl PartialEq + use<> {
    let (turn, variables) = (state.turn, state.run(Var::default(), state.variable_count()).to_vec());
    let order = (turn.mover, turn.next, turn.prev, turn.moves, turn.turns, turn.counter, turn.phases);
    (state.pieces.hash_from_scratch(), variables, order, state.history.clone(), game.outcome(state))
}

/// Plays one random game with every pass and with none, and compares all that can be seen at each ply.
fn compare(text: &str, plies: usize) -> Result<(), String> {
    let every_pass: Vec<_> = Pass::ALL.iter().map(|&(_, pass)| pass).collect();
    let (fast, plain) = match (compile(text, &[]), compile(text, &every_pass)) {
        (Some(fast), Some(plain)) => (fast, plain),
        (None, None) => return Ok(()),
        _ => return Err("only one of the two compiles".into()),
    };
    let mut sides = [&fast, &plain].map(|game| {
        let mut random = Random::new(1);
        (game, game.start(&mut random).unwrap(), random)
    });
    let mut choice = Random::new(2);
    for ply in 0..plies {
        let differs = |what: &str| Err(format!("{what} differ at ply {ply}"));
        let lists = [0, 1].map(|side| legal(sides[side].0, &sides[side].1));
        let heads = [0, 1].map(|side| lists[side].moves.iter().map(|listed| listed.head).collect::<Vec<_>>());
        let seen = [0, 1].map(|side| (sides[side].1.pieces.hash(), sides[side].0.outcome(&sides[side].1)));
        if heads[0] != heads[1] || seen[0] != seen[1] || seen[0].0 != sides[0].1.pieces.hash_from_scratch() {
            return differs("the moves or the positions");
        }
        if heads[0].is_empty() {
            break;
        }
        let samples = fast.change(&mut sides[0].1.clone(), &mut choice, |ctx| {
            ctx.draws = Draws::Replayed(0);
            ctx.every_sample()
        });
        if tally(samples.unwrap().iter().map(|listed| listed.head)) != tally(heads[1].iter().copied()) {
            return differs("the candidates and the legal moves");
        }
        let played = after_random_move(&fast, &sides[0].1, &mut choice);
        let is_same = |listed: &&crate::play::move_list::Listed| listed.head == played.turn.last;
        let leads_there = |&listed| {
            let mut state = sides[1].1.clone();
            let made = plain.change(&mut state, &mut Random::new(0), |ctx| {
                let listed = ctx.list.adopt(crate::Move { list: &lists[1], listed });
                ctx.step(listed);
            });
            made.is_ok() && summary(&plain, &state) == summary(&fast, &played)
        };
        let is_repeatable = !plain.meta.simultaneous
            && plain.series.is_none()
            && !plain.cards.exist()
            && plain.consequences.iter().all(|then| !then.moves.reads.any_of(Reads::CHANCE));
        if is_repeatable && !lists[1].moves.iter().filter(is_same).any(leads_there) {
            return differs("a random move and the legal ones");
        }
        let index = choice.below(heads[0].len() as u32) as usize;
        for ((game, state, random), moves) in sides.iter_mut().zip(&lists) {
            game.apply(state, moves.get(index).unwrap(), random).unwrap();
        }
    }
    Ok(())
}

fn compare_all(folder: &Path, plies: usize) {
    let games = descriptions(folder);
    let difference = |path: &PathBuf| Some(format!("{}: {}", path.display(), compare(&read(path), plies).err()?));
    let differences: Vec<_> = games.iter().filter_map(difference).collect();
    assert!(!games.is_empty() && differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn shipped_games_play_alike_with_and_without_passes() {
    compare_all(&shipped(""), 120);
}

#[test]
fn conditions_on_neighbours_play_alike_on_boards_of_several_words() {
    for condition in [
        "(is Occupied (ahead (to) S))",
        "(and (is Occupied (ahead (to) NE)) (is Empty (ahead (to) W)))",
        "(not (is Empty (ahead (to) steps:7 N)))",
    ] {
        for game in [5, 11, 21].map(|size| placing(size, condition)) {
            assert!(compile(&game, &[]).is_some());
            assert_eq!(compare(&game, 60), Ok(()), "{game}");
        }
    }
}

#[test]
#[ignore = "needs LUDII_LIBRARY to name a folder of games"]
fn a_library_plays_alike_with_and_without_passes() {
    compare_all(Path::new(&std::env::var("LUDII_LIBRARY").unwrap()), 30);
}

#[test]
fn drawn_moves_are_uniform_among_the_legal_ones() {
    const DRAWS_PER_MOVE: usize = 200;
    let files = ["chess.lud", "english-draughts.lud", "reversi.lud", "amazons.lud", "nine-mens-morris.lud"];
    let large = ("a large board", placing(21, "(< (row of:(to)) 8)"));
    for (name, text) in files.map(|name| (name, read(&shipped(name)))).into_iter().chain([large]) {
        let game = compile(&text, &[]).unwrap();
        let mut random = Random::new(3);
        let mut state = game.start(&mut random).unwrap();
        for _ in 0..20 {
            let moves = legal(&game, &state);
            game.apply(&mut state, moves.get(random.below(moves.len() as u32) as usize).unwrap(), &mut random).unwrap();
        }
        let legal = tally(legal(&game, &state).moves.iter().map(|listed| listed.head));
        let draws = DRAWS_PER_MOVE * legal.values().sum::<usize>();
        let drawn = tally((0..draws).map(|_| after_random_move(&game, &state, &mut random).turn.last));
        assert!(drawn.keys().eq(legal.keys()), "{name}");
        let expected = legal.values().map(|&copies| (copies * DRAWS_PER_MOVE) as f64);
        let chi_squared: f64 =
            drawn.values().zip(expected).map(|(&seen, expected)| (seen as f64 - expected).powi(2) / expected).sum();
        let freedom = legal.len() as f64 - 1.0;
        assert!(
            chi_squared <= freedom + 5.0 * (2.0 * freedom).sqrt(),
            "{name}: {chi_squared} for {freedom} degrees of freedom"
        );
    }
}
