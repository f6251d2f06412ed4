//! Lets a test state a position and a question in the language itself.

use ludii_lang::{Library, Node, Selection, Sources, expand};

use crate::builder::compile::Described;
use crate::declare::args::Arg;
use crate::declare::matching::Matcher;
use crate::declare::registry;
use crate::prelude::*;
use crate::{Game, MoveList, Random, State};

/// The game in which the example of every ludeme has to compile.
const HOST: &str = r#"(game "Examples" (players 2)
    (equipment {
        (board (square 8) {(track "Track1" "0,E,N,W" P1) (track "Track2" "63,W,S,E" P2)})
        (hand Each size:6) (hand Shared) (dice num:2)
        (piece "Pawn" Each) (piece "Rook" Each) (piece "Queen" Each) (piece "King" Each)
        (piece "Disc" Neutral (flips 1 2)) (piece "Seed" Shared)
        ("FrenchCards") (zone "Pile") (zone "Trick") (zone "Won" Each)
        (zone "Dice") (dice num:2 in:"Dice") (counter "Tokens" Each)
        (regions "Home" P1 {0 1 2}) (regions "Home" P2 {61 62 63}) (regions "Safe" {8 16})
        (map "Entry" {(pair P1 0) (pair P2 63)})
    })
    (rules (play (move Add (to (sites Empty)))) (end (if False (result Mover Win)))))"#;

/// The same for the ludemes of deduction puzzles.
const PUZZLE_HOST: &str = r#"(game "Examples" (players 1)
    (equipment {(board (square 3) (values Cell (range 1 9))) (regions {Rows Columns})})
    (rules (play (satisfy (all Different))) (end (if (is Solved) (result P1 Win)))))"#;

/// Parses a description, with the standard ludemeplexes.
pub(crate) fn parse(text: &str) -> (Node, Sources) {
    let (mut sources, mut library) = (Sources::default(), Library::default());
    let standard = sources.add("std.def", include_str!("../../std.def"));
    library.add(&sources, standard).expect("std.def parses");
    let file = sources.add("test.lud", text);
    match expand(&mut sources, file, &library, &Selection::default()) {
        Ok(description) => (description.game, sources),
        Err(errors) => panic!("{}", sources.render(&errors[0], false)),
    }
}

fn parse_fragment(text: &str) -> (Node, Sources) {
    let (game, sources) = parse(&format!("(game \"Fragment\" {text})"));
    (game.items()[2].clone(), sources)
}

fn unwrap<T>(result: Built<T>, sources: &Sources) -> T {
    result.unwrap_or_else(|error| panic!("{}", sources.render(&error, false)))
}

/// A game, and the moves that were made in it.
#[derive(Clone)]
pub(crate) struct Table {
    description: String,
    keys: Vec<String>,
}

impl Table {
    /// A two-player game that never ends, from its equipment, its start rules and its play rule.
    pub(crate) fn new(equipment: &str, start: &str, play: &str) -> Self {
        let rules = format!("(rules (start {{{start}}}) (play {play}) (end (if False (result Mover Win))))");
        Self::of(&format!("(game \"Test\" (players 2) (equipment {{{equipment}}}) {rules})"))
    }

    pub(crate) fn of(description: &str) -> Self {
        Self { description: description.into(), keys: Vec::new() }
    }

    /// Makes the moves with some keys, such as `"0-8 pass"`.
    pub(crate) fn after(mut self, keys: &str) -> Self {
        self.keys.extend(keys.split_whitespace().map(String::from));
        self
    }

    /// The keys of the legal moves, sorted.
    pub(crate) fn moves(&self) -> String {
        let (game, state) = self.position();
        let mut moves = MoveList::new();
        game.legal_moves(&state, &mut moves).expect("the moves can be listed");
        let mut keys: Vec<_> = moves
            .iter()
            .map(|chosen| (chosen.listed.head.from, chosen.listed.head.to, game.move_key(chosen)))
            .collect();
        keys.sort();
        keys.into_iter().map(|(.., key)| key).collect::<Vec<_>>().join(" ")
    }

    /// The occupied sites, each with its pieces from the bottom up, such as `0:Pawn1 3:Seed*4 5:Pawn1,Pawn2`.
    pub(crate) fn pieces(&self) -> String {
        let (game, state) = self.position();
        let name = |piece: &Piece| {
            let name = &game.equipment.component(piece.what).name;
            if piece.count > 1 { format!("{name}*{}", piece.count) } else { name.to_string() }
        };
        let occupied = state.pieces.slots().filter(|&slot| state.pieces.height(slot) > 0);
        let sites = occupied.map(|slot| {
            format!("{}:{}", slot.0, state.pieces.stack(slot).iter().map(name).collect::<Vec<_>>().join(","))
        });
        sites.collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn ranks(&self) -> Option<Vec<f64>> {
        let (game, state) = self.position();
        game.outcome(&state).map(|outcome| outcome.ranks().to_vec())
    }

    pub(crate) fn int(&self, expression: &str) -> i32 {
        self.evaluate(expression, Int::eval)
    }

    pub(crate) fn holds(&self, expression: &str) -> bool {
        self.evaluate(expression, Bool::eval)
    }

    pub(crate) fn sites(&self, expression: &str) -> Vec<i32> {
        self.evaluate(expression, Region::eval).iter().collect()
    }

    pub(crate) fn ints(&self, expression: &str) -> Vec<i32> {
        self.evaluate(expression, Ints::eval).to_vec()
    }

    /// The message of the error that compiling the game gives, or of the fault that playing it out does.
    pub(crate) fn error(&self) -> String {
        let game = match Game::compile(&parse(&self.description).0) {
            Ok(game) => game,
            Err(errors) => return errors[0].message.clone(),
        };
        let mut random = Random::new(0);
        let played = game.start(&mut random).and_then(|mut state| game.playout(&mut state, &mut random));
        played.expect_err("the game has a fault").to_string()
    }

    pub(crate) fn position(&self) -> (Game, State) {
        let (description, sources) = parse(&self.description);
        let game = unwrap(Game::compile(&description).map_err(|mut errors| Box::new(errors.remove(0))), &sources);
        let state = self.replay(&game, &sources);
        (game, state)
    }

    fn evaluate<T: Arg, V>(&self, expression: &str, eval: impl FnOnce(&T, &mut Ctx) -> V) -> V {
        let ((description, sources), (fragment, fragment_sources)) =
            (parse(&self.description), parse_fragment(expression));
        let mut builder = builder_for(&description, &sources);
        let node = unwrap(builder.compile_checked::<T>(&fragment), &fragment_sources);
        let game = unwrap(builder.finish(), &sources);
        let mut state = self.replay(&game, &sources);
        game.change(&mut state, &mut Random::new(0), |ctx| eval(&node, ctx)).expect("the expression has a value")
    }

    fn replay(&self, game: &Game, sources: &Sources) -> State {
        let (mut random, mut moves) = (Random::new(0), MoveList::new());
        let mut state = unwrap(game.start(&mut random).map_err(|fault| fault.0), sources);
        for key in &self.keys {
            unwrap(game.legal_moves(&state, &mut moves).map_err(|fault| fault.0), sources);
            let chosen = moves
                .iter()
                .find(|&chosen| game.move_key(chosen) == *key)
                .unwrap_or_else(|| panic!("{key} is not legal"));
            unwrap(game.apply(&mut state, chosen, &mut random).map_err(|fault| fault.0), sources);
        }
        state
    }
}

/// The description that stands for every game of a match. Whoever moves first wins it, with a score of 2.
fn subgame(_: &str, _: Option<&str>) -> Result<Node, Diagnostic> {
    let rules = "(rules (play (move Pass (then (set Score Mover 2)))) (end (if True (result Mover Win))))";
    Ok(parse(&format!("(game \"Test\" (players 2) (equipment {{(board (square 1))}}) {rules})")).0)
}

pub(crate) fn compile_match(text: &str) -> Game {
    Game::compile_with(&parse(text).0, crate::Settings::default().finding_subgames(subgame))
        .expect("the match compiles")
}

fn builder_for(description: &Node, sources: &Sources) -> Builder {
    let mut builder = unwrap(Builder::of(description), sources);
    unwrap(builder.compile_checked::<Described>(description), sources);
    builder
}

#[test]
fn every_example_compiles_as_its_own_ludeme() {
    let ((host, host_sources), (puzzle, _)) = (parse(HOST), parse(PUZZLE_HOST));
    let (without_cards, _) = parse(&String::from_iter(HOST.lines().filter(|line| !line.contains("(zone"))));
    for ludeme in registry::all() {
        let (example, sources) = parse_fragment(ludeme.example);
        let entries = registry::with_head(example.head().unwrap_or_default()).iter();
        let mut own = entries.filter(|entry| entry.ludeme.example == ludeme.example && entry.ludeme.doc == ludeme.doc);
        let call = own.find_map(|entry| Some((entry.name, Matcher::default().bind(&example, entry)?)));
        let (name, arguments) =
            call.unwrap_or_else(|| panic!("{} does not fit {}", ludeme.example, ludeme.signature(ludeme.names[0])));
        let is_of_puzzles =
            crate::ludemes::puzzles::FILES.iter().flat_map(|file| file.1).any(|other| other.doc == ludeme.doc);
        let host = if name == "position" { &without_cards } else { &host };
        let mut builder = builder_for(if is_of_puzzles { &puzzle } else { host }, &host_sources);
        builder.locals.push("Gap".into());
        builder.subgames = Some(Box::new(subgame));
        let built = builder.at(example.span, |builder| (ludeme.build)(builder.spelt(name), &arguments));
        unwrap(built, &sources);
    }
}
