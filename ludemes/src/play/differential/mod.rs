//! Holds optimised native code to the portable back end on IR that no pass has touched.

mod random_rules;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::play::chance::Draws;
use crate::prelude::*;
use crate::state::key::digest;
use crate::testing::parse;
use crate::{Chance, Fault, Game, MoveList, Pass, Random, Settings, State};

/// More draws than random play takes to pick any move in these games.
const MAX_PICKING_DRAWS: usize = 2_000;

fn descriptions(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    let files = entries.into_iter().flat_map(|path| if path.is_dir() { descriptions(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "lud")).collect()
}

fn setting(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |number| number.parse().unwrap())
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

fn compile(text: &str, skipped: &[Pass]) -> Result<Game, Vec<Diagnostic>> {
    Game::compile_with(&parse(text).0, Settings { is_eager: true, ..Settings::default() }.without(skipped))
}

/// Why a comparison has ended early.
#[derive(Debug, PartialEq)]
enum Stop {
    Difference(String),
    /// A rule has failed. The passes change what rules cost, so one that runs out of fuel need not do so both ways.
    Fault(String),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault.to_string())
    }
}

fn legal(game: &Game, state: &State) -> Result<MoveList, Fault> {
    let mut moves = MoveList::new();
    game.legal_moves(state, &mut moves).map(|()| moves)
}

fn tally(heads: impl Iterator<Item = Head>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    heads
        .filter(|head| head.kind != MoveKind::Pass)
        .for_each(|head| *counts.entry(format!("{head:?}")).or_default() += 1);
    counts
}

fn after_random_move(game: &Game, state: &State, seed: u64) -> Result<State, Fault> {
    after_random_moves(game, state, seed, [1, 1])
}

/// The position after at least so many random moves, which are made in runs of a length.
fn after_random_moves(game: &Game, state: &State, seed: u64, [moves, run]: [u32; 2]) -> Result<State, Fault> {
    let (mut state, end) = (state.clone(), state.turn.moves + moves);
    let play = |ctx: &mut Ctx| ctx.play_drawn_moves(run, |turn| turn.moves < end);
    game.change(&mut state, &mut Random::new(0), |ctx| ctx.playing_at_random(seed, play))?;
    Ok(state)
}

/// Whether random moves that follow each other within one function lead where they do one at a time.
fn runs_as_it_steps(game: &Game, state: &State, seed: u64, moves: u32) -> Result<bool, Fault> {
    let ran = after_random_moves(game, state, seed, [moves, moves])?;
    let stepped = after_random_moves(game, state, seed, [ran.turn.moves - state.turn.moves, 1])?;
    Ok(summary(game, &ran) == summary(game, &stepped))
}

/// All of a position that does not depend on the passes.
fn summary(game: &Game, state: &State) -> impl PartialEq + use<> {
    let (turn, variables) = (state.turn, state.run(Var::default(), state.variable_count()).to_vec());
    let order = (turn.mover, turn.next, turn.prev, turn.moves, turn.turns, turn.counter, turn.phases);
    let stacks = state.pieces.slots().map(|slot| (state.pieces.top(slot), state.pieces.stack(slot).to_vec()));
    let rows = game.equipment.spaces().flat_map(|space| {
        let owners = (0..game.players as i32 + 2).map(move |owner| state.pieces.owned_by(space, owner));
        let components =
            (1..game.equipment.components.len() as i32).map(move |what| state.pieces.topped_by(space, what));
        owners.chain(components).chain([state.pieces.occupied(space)]).flatten().copied()
    });
    let history = (turn.last, turn.run_player, turn.passes, turn.question, digest((&state.sealed, &state.agenda)));
    (
        Vec::from_iter(stacks),
        Vec::from_iter(rows),
        history,
        variables,
        order,
        state.history.clone(),
        game.outcome(state),
    )
}

/// A description compiled with every pass, and with none. Either both compile or neither does, unless it takes a
/// pass to find that a site is off the board.
fn both_ways(text: &str) -> Option<[Game; 2]> {
    let every_pass: Vec<_> = Pass::ALL.iter().map(|&(_, pass)| pass).collect();
    let (fast, plain) = (compile(text, &[]), compile(text, &every_pass));
    let is_off_board = fast.as_ref().is_err_and(|errors| errors[0].message.ends_with("is off the board"));
    assert!(fast.is_ok() == plain.is_ok() || is_off_board, "only one of the two compiles:\n{text}");
    Some([fast.ok()?, plain.ok()?])
}

/// Whether a random move of the first game leads where some listed move of the second does.
fn is_legal_random_move([fast, plain]: [&Game; 2], states: [&State; 2], luck: u64) -> Result<bool, Fault> {
    let played = after_random_move(fast, states[0], luck)?;
    let list = |seed| {
        plain.change(&mut states[1].clone(), &mut Random::new(0), |ctx| {
            (ctx.draws, ctx.seed) = (Draws::Quick, seed);
            ctx.list_moves();
            ctx.list.clone()
        })
    };
    // Random play draws cards and dice from the generator that picked the move, however many draws that took.
    let leads_there = |chosen: crate::Move, skipped| {
        let mut state = states[1].clone();
        let made = plain.change(&mut state, &mut Random::new(0), |ctx| {
            (ctx.draws, ctx.seed) = (Draws::Quick, luck);
            (0..skipped).for_each(|_| _ = ctx.draw_quickly(1));
            let listed = ctx.list.adopt(chosen);
            ctx.step(listed);
        });
        made.is_ok() && summary(plain, &state) == summary(fast, &played)
    };
    let has_it = |moves: MoveList| {
        let alike = || moves.iter().filter(|each| plain.seals(states[1]) || each.listed.head == played.turn.last);
        (0..MAX_PICKING_DRAWS).any(|skipped| alike().any(|chosen| leads_there(chosen, skipped)))
    };
    // Where the changes of each move draw while it is listed, as in Shogun, random play draws for one move alone.
    let listings = if plain.traits.lists_by_chance { 64 } else { 1 };
    (0..listings).try_fold(false, |is_found, nth| Ok(is_found || has_it(list(luck.wrapping_add(nth))?)))
}

/// Whether random play comes upon every legal move, where there are few and chance does not decide them.
fn draws_every_move(game: &Game, state: &State, legal: &[Head], random: &mut Random) -> Result<bool, Fault> {
    if game.traits.lists_by_chance || game.seals(state) || legal.len() > 100 {
        return Ok(true);
    }
    let mut missing = legal.to_vec();
    for _ in 0..30 * legal.len() {
        let drawn = after_random_move(game, state, random.word())?.turn.last;
        missing.retain(|&head| head != drawn);
        if missing.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Plays one random game in both, and compares the moves and the whole position at each ply.
fn compare([fast, plain]: &[Game; 2], seed: u64, plies: usize) -> Result<(), Stop> {
    let mut sides = [fast, plain].map(|game| {
        let mut random = Random::stream(seed, 0);
        (game, game.start(&mut random).unwrap(), random)
    });
    let mut choice = Random::stream(seed, 1);
    for ply in 0..plies {
        let differs = |what: &str| Err(Stop::Difference(format!("{what} differ at ply {ply} of seed {seed}")));
        let lists = [legal(fast, &sides[0].1)?, legal(plain, &sides[1].1)?];
        let heads = [0, 1].map(|side| lists[side].moves.iter().map(|listed| listed.head).collect::<Vec<_>>());
        let [one, other] = sides.each_ref().map(|(game, state, _)| (game.key(state), summary(game, state)));
        let pieces = &sides[0].1.pieces;
        if heads[0] != heads[1] || one != other || pieces.hash() != pieces.hash_from_scratch() {
            return differs("the moves or the positions");
        }
        if fast.count_moves(&sides[0].1)? != heads[1].len() {
            return differs("the count of the moves and their list");
        }
        if heads[0].is_empty() {
            break;
        }
        if plain.series.is_none() && !plain.meta.simultaneous {
            let states = [&sides[0].1, &sides[1].1];
            if !is_legal_random_move([fast, plain], states, choice.word())? {
                return differs("a random move and the legal ones");
            }
            if ply == 1 && !runs_as_it_steps(fast, states[0], choice.word(), plies as u32)? {
                return differs("a run of random moves and single ones");
            }
            if ply % 16 == 5 && !draws_every_move(fast, states[0], &heads[1], &mut choice)? {
                return differs("the moves that are drawn and the legal ones");
            }
        }
        let index = choice.below(heads[0].len() as u32) as usize;
        for ((game, state, random), moves) in sides.iter_mut().zip(&lists) {
            game.apply(state, moves.get(index).unwrap(), random)?;
        }
    }
    Ok(())
}

/// Compares the games in a folder, of which at least `least` have to compile.
fn compare_all(folder: &Path, least: usize, seeds: u64, plies: usize) {
    let (paths, next) = (descriptions(folder), AtomicUsize::new(0));
    let work = || {
        let paths = std::iter::from_fn(|| paths.get(next.fetch_add(1, Relaxed)));
        Vec::from_iter(paths.filter_map(|path| {
            let games = both_ways(&read(path))?;
            let difference = (0..seeds).find_map(|seed| compare(&games, seed, plies).err());
            println!("{}: {difference:?}", path.display());
            Some(difference.map(|difference| format!("{}: {difference:?}", path.display())))
        }))
    };
    let verdicts = std::thread::scope(|scope| {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let workers = Vec::from_iter((0..threads).map(|_| scope.spawn(work)));
        Vec::from_iter(workers.into_iter().flat_map(|worker| worker.join().unwrap()))
    });
    let (compared, differences) = (verdicts.len(), Vec::from_iter(verdicts.into_iter().flatten()));
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(compared >= least, "only {compared} games compile");
}

#[test]
fn shipped_games_play_alike_with_and_without_passes() {
    compare_all(&shipped(""), descriptions(&shipped("")).len().max(1), 3, 1_500);
}

#[test]
fn a_seed_gives_the_same_playout_without_native_code() {
    for path in descriptions(&shipped("")) {
        let [native, portable] = [&[][..], &[Pass::Native]].map(|skipped| {
            let (game, mut random) = (compile(&read(&path), skipped).unwrap(), Random::new(1));
            let mut state = game.start(&mut random).unwrap();
            game.playout(&mut state, &mut random).unwrap();
            summary(&game, &state)
        });
        assert!(native == portable, "{}", path.display());
    }
}

/// Each fault is planted in the description that stands for optimised play.
#[test]
fn the_comparison_notices_planted_faults() {
    let game = |then: &str| {
        format!(
            r#"(game "Faults" (players 2) (equipment {{("FrenchCards") (hand Each) (hand Shared) (zone "Pile") (refill from:"Pile")}})
                (rules (start (deal 3)) (play (move Play "Hand" "Pile" (then (steps {{(draw) {then}}}))))
                    (end (if (= (count Moves) 200) (result Mover Win)))))"#
        )
    };
    for (right, wrong) in [
        (r#"(reveal "Hand" to:Mover)"#, r#"(reveal "Hand" to:Next)"#),
        (r#"(put (bottom "Hand") "Stock") (draw)"#, r#"(put (bottom "Hand") "Stock" Under) (draw)"#),
        (r#"(set Var "Unread" 1)"#, r#"(set Var "Unread" 2)"#),
        ("(remember Value 1)", "(remember Value 2)"),
        ("(if (= (count Moves) 190) (addScore Mover 1))", "(if (= (count Moves) 190) (addScore Mover 2))"),
    ] {
        let ([fast, plain], [faulty, _]) = (both_ways(&game(right)).unwrap(), both_ways(&game(wrong)).unwrap());
        let sound = [fast, plain];
        assert_eq!(compare(&sound, 0, 300), Ok(()), "{right}");
        let [_, plain] = sound;
        assert!(matches!(compare(&[faulty, plain], 0, 300), Err(Stop::Difference(_))), "{wrong}");
    }
}

#[test]
fn conditions_on_neighbours_play_alike_on_boards_of_several_words() {
    for condition in [
        "(is Occupied (ahead (to) S))",
        "(and (is Occupied (ahead (to) NE)) (is Empty (ahead (to) W)))",
        "(not (is Empty (ahead (to) steps:7 N)))",
    ] {
        for game in [5, 11, 21, 26].map(|size| placing(size, condition)) {
            assert_eq!(compare(&both_ways(&game).unwrap(), 0, 60), Ok(()), "{game}");
        }
    }
}

/// The score counts the lines, so that play goes on past them.
#[test]
fn lines_are_found_alike_behind_their_screens() {
    let stacking = "(move Add (to (sites Board)) stack:True)";
    let shuffling = format!("(or {{{stacking} (move Remove (last To) level:0) (move (from 1) (to 2) stack:True)}})");
    let testing = format!("(do {stacking} ifAfterwards:(not (is Line 5 byLevel:True)))");
    let columns =
        [stacking, &shuffling, &testing].map(|play| (play, ["(rectangle 1 5)", "(square 3)"], "byLevel:True"));
    let flat = ["", "contiguous:False", "exact:True"]
        .map(|how| ("(move Add (to (sites Empty)))", ["(square 9)", "(hex 8)"], how));
    for (play, boards, how) in columns.into_iter().chain(flat) {
        for (board, length) in boards.into_iter().flat_map(|board| [(board, 3), (board, 4), (board, 5)]) {
            let text = format!(
                r#"(game "Lines" (players 2) (equipment {{(board {board}) (piece "Disc" Each)}})
                    (rules (play (or {{{play}}} (then (if (is Line {length} {how}) (addScore Mover 1)))))
                        (end (if (= (count Moves) 400) (byScore)))))"#
            );
            let games = both_ways(&text).unwrap();
            assert_eq!(compare(&games, 0, 400), Ok(()), "{text}");
            let mut state = games[0].start(&mut Random::new(0)).unwrap();
            games[0].playout(&mut state, &mut Random::new(0)).unwrap();
            assert!(length == 5 || games[0].score(&state, 1) > 0, "no line in {text}");
        }
    }
}

#[test]
fn seeds_are_sown_alike_into_empty_and_marked_holes() {
    let marks = ["(set State at:(last To) 2)", "(set Value at:(last To) 3)", "(remember Value (last To))"];
    let sowings = [
        "(sow)",
        "(sow (then (addScore Mover (last From afterConsequence:True))))",
        "(sow skipIf:(or (= (count at:(to)) 4) (is In (to) (values Remembered))) (then (forget Value (last To))))",
        "(sow skipIf:(= (count at:(to)) (value)))",
        "(do (add (piece 1) (to 0)) next:(sow (then (addScore Mover (count at:0)))))",
        r#"(do (addScore Mover 1) next:(sow "Track" owner:(% (last To) 2)))"#,
    ];
    for (mark, sowing) in marks.into_iter().flat_map(|mark| sowings.map(|sowing| (mark, sowing))) {
        let text = format!(
            r#"(game "Sowing" (players 2)
                (equipment {{(mancalaBoard 2 3 store:None (track "Track" "0,E,N,W" loop:True)) (piece "Seed" Shared)}})
                (rules (start (set Count 3 to:(sites Board)))
                    (play (or (move Select (from (sites Board) if:(is Occupied (from))) (then {sowing}))
                        (move Select (from 4) (then {mark}))))
                    (end (if (= (count Moves) 100) (result Mover Win)))))"#
        );
        assert_eq!(compare(&both_ways(&text).unwrap(), 0, 100), Ok(()), "{text}");
    }
}

/// The values lie within a set of one word or two, on the last bit of a list's summary, and past it.
#[test]
fn lists_answer_alike_from_their_summaries() {
    let value = "(arrayValue (array {0 5 63 64 126 127 300 -3}) index:(% (last To) 8))";
    for size in [4, 12] {
        let text = format!(
            r#"(game "Lists" (players 2) (equipment {{(board (square {size})) (piece "Disc" Each)}})
                (rules (play (do (or {{(move Select (from (sites Bottom)) (then (remember Value {value} unique:True)))
                        (move Select (from (expand (sites Bottom))) (then (forget Value {value})))
                        (move Add (to (intersection (sites Empty) (sites (values Remembered)))))
                        (move Pass (then (if (is In {value} (values Remembered)) (addScore Mover 1))))}})
                    ifAfterwards:(< (size Array (values Remembered)) 4)))
                    (end (if (= (count Moves) 200) (byScore)))))"#
        );
        assert_eq!(compare(&both_ways(&text).unwrap(), 0, 200), Ok(()), "{text}");
    }
}

#[test]
fn straight_lines_are_followed_alike_all_at_once() {
    for sites in [
        "(sites LineOfSight at:(to))",
        "(sites LineOfSight Empty at:(to) Diagonal)",
        "(sites Direction from:(to) stop:(is Occupied (to)) stopIncluded:(is Friend (who at:(to))) distance:3)",
        "(sites Between from:(to) to:(last To))",
    ] {
        for game in [5, 9].map(|size| placing(size, &format!("(is Odd (count Sites in:{sites}))"))) {
            assert_eq!(compare(&both_ways(&game).unwrap(), 0, 60), Ok(()), "{game}");
        }
    }
}

#[test]
fn the_effect_of_a_slide_sees_the_last_site_that_was_crossed() {
    let game = r#"(game "Trail" (players 2)
        (equipment {(board (square 6)) (piece "Disc" Each (move Slide (to if:(is Enemy (who at:(to))) (apply (add (to (between)))))))})
        (rules (start {(place "Disc1" (sites Bottom)) (place "Disc2" (sites Top))}) (play (forEach Piece)) (end (if (is Full) (result Mover Win)))))"#;
    assert_eq!(compare(&both_ways(game).unwrap(), 0, 60), Ok(()));
}

/// `LUDII_SEEDS` and `LUDII_PLIES` set the number and the length of the games, for a long search.
#[test]
#[ignore = "needs LUDII_LIBRARY to name a folder of games"]
fn a_library_plays_alike_with_and_without_passes() {
    let (seeds, plies) = (setting("LUDII_SEEDS", 2), setting("LUDII_PLIES", 30));
    compare_all(Path::new(&std::env::var("LUDII_LIBRARY").unwrap()), 1_150, seeds, plies as usize);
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
            let moves = legal(&game, &state).unwrap();
            game.apply(&mut state, moves.get(random.below(moves.len() as u32) as usize).unwrap(), &mut random).unwrap();
        }
        let legal = tally(legal(&game, &state).unwrap().moves.iter().map(|listed| listed.head));
        let draws = DRAWS_PER_MOVE * legal.values().sum::<usize>();
        let drawn = tally((0..draws).map(|_| after_random_move(&game, &state, random.word()).unwrap().turn.last));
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
