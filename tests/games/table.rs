//! Loads games and plays them, with any failure a panic that shows the diagnostic.

use ludii_rs::view::{Observation, Viewer};
use ludii_rs::{Chance, Fault, LoadedGame, Loader, MoveList, Outcome, Random, Selection, Source, State};

pub(crate) fn compile(source: &Source, options: &[&str]) -> LoadedGame {
    let selection = Selection { options: options.iter().map(|&option| option.into()).collect(), ruleset: None };
    Loader::new().load(source, &selection).unwrap_or_else(|report| panic!("{} {options:?}\n{report}", source.name()))
}

pub(crate) fn shipped(name: &str) -> Source {
    Source::embedded(name).unwrap_or_else(|| panic!("{name} is not shipped"))
}

pub(crate) fn load(name: &str, options: &[&str]) -> LoadedGame {
    compile(&shipped(name), options)
}

/// A shipped game with some of its text replaced, so that it starts from another position.
pub(crate) fn edited(name: &str, edits: &[(&str, &str)], options: &[&str]) -> LoadedGame {
    let text = edits.iter().fold(shipped(name).text().to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "{name} must hold `{old}` once");
        text.replace(old, new)
    });
    compile(&Source::new(format!("{name} (edited)"), text), options)
}

/// A game in progress.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    pub(crate) game: &'a LoadedGame,
    state: State,
    random: Random,
}

impl<'a> Table<'a> {
    pub(crate) fn new(game: &'a LoadedGame, seed: u64) -> Self {
        Self::opened_by(game, &mut Random::stream(seed, 1), seed)
    }

    /// The opening position that `chance` gives. Later draws come from `seed`.
    pub(crate) fn opened_by(game: &'a LoadedGame, chance: &mut impl Chance, seed: u64) -> Self {
        Self { game, state: sound(game, game.start(chance)), random: Random::new(seed) }
    }

    pub(crate) fn mover(&self) -> Option<usize> {
        self.game.mover(&self.state)
    }

    pub(crate) fn moves_made(&self) -> usize {
        self.game.moves_made(&self.state)
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.game.outcome(&self.state)
    }

    pub(crate) fn ranks(&self) -> Option<Vec<f64>> {
        self.outcome().map(|outcome| outcome.ranks().to_vec())
    }

    pub(crate) fn moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        sound(self.game, self.game.legal_moves(&self.state, &mut moves));
        moves
    }

    pub(crate) fn keys(&self) -> Vec<String> {
        self.moves().iter().map(|listed| self.game.move_key(listed)).collect()
    }

    pub(crate) fn observe(&self) -> Observation {
        sound(self.game, self.game.observe(&self.state, Viewer::Referee))
    }

    /// The site's label and the name of every piece, once for each in a pile, in alphabetical order.
    pub(crate) fn pieces(&self) -> Vec<(String, String)> {
        let mut pieces = Vec::new();
        for (site, stack) in self.observe().sites {
            for piece in stack {
                let name = piece.face.expect("the referee sees every piece").name.to_string();
                pieces.extend(std::iter::repeat_n((self.game.site_label(site), name), piece.count.max(1) as usize));
            }
        }
        pieces.sort();
        pieces
    }

    /// How many pieces are on the site with a number.
    pub(crate) fn count_at(&self, site: usize) -> u32 {
        let sites = self.observe().sites.into_iter().filter(|(id, _)| self.game.site_key(*id) == site.to_string());
        sites.flat_map(|(_, stack)| stack).map(|piece| piece.count.max(1)).sum()
    }

    pub(crate) fn apply(&mut self, moves: &MoveList, index: usize) {
        let chosen = moves.get(index).expect("the move is listed");
        sound(self.game, self.game.apply(&mut self.state, chosen, &mut self.random));
    }

    /// Makes the move with a key.
    pub(crate) fn play_key(&mut self, key: &str) {
        let keys = self.keys();
        let index = keys.iter().position(|listed| listed == key).unwrap_or_else(|| panic!("{key} is not in {keys:?}"));
        self.apply(&self.moves(), index);
    }

    /// Makes moves that are given by their coordinates, such as `e2e4 e7e5` or `b2 a1`.
    pub(crate) fn play(&mut self, moves: &str) {
        for wanted in moves.split_whitespace() {
            let found = self.successors().into_iter().find(|next| next.last_move() == wanted);
            *self = found.unwrap_or_else(|| panic!("{wanted} is not legal in `{moves}`"));
        }
    }

    fn last_move(&self) -> String {
        let last = self.observe().last_move.expect("a move was made");
        let ends = last.from.filter(|_| last.from != last.to).into_iter().chain(last.to);
        ends.map(|site| self.game.site_label(site)).collect()
    }

    /// The coordinates of the legal moves, in alphabetical order.
    pub(crate) fn choices(&self) -> Vec<String> {
        let mut choices: Vec<_> = self.successors().iter().map(Self::last_move).collect();
        choices.sort();
        choices
    }

    pub(crate) fn play_out(&mut self) -> Outcome {
        sound(self.game, self.game.playout(&mut self.state, &mut self.random));
        self.outcome().expect("a playout ends the game")
    }

    /// The position after each legal move.
    pub(crate) fn successors(&self) -> Vec<Self> {
        let moves = self.moves();
        let after = |index| {
            let mut next = self.clone();
            next.apply(&moves, index);
            next
        };
        (0..moves.len()).map(after).collect()
    }

    /// The position after each way of playing the whole of the mover's turn.
    pub(crate) fn turns(&self) -> Vec<Self> {
        let finish = |next: Self| if next.mover() == self.mover() { next.turns() } else { vec![next] };
        self.successors().into_iter().flat_map(finish).collect()
    }

    /// The number of ways to play so many turns, which is published for many games as "perft".
    pub(crate) fn perft(&self, depth: usize) -> usize {
        if depth == 0 { 1 } else { self.turns().iter().map(|next| next.perft(depth - 1)).sum() }
    }
}

fn sound<T>(game: &LoadedGame, result: Result<T, Fault>) -> T {
    result.unwrap_or_else(|fault| panic!("{}", game.report(&fault)))
}
