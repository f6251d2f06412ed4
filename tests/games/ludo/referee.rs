//! The rules of Ludo and its variants in plain Rust, sharing nothing with the description.
//!
//! A pawn is its progress from its own entry field. Cells are (column, row) from the top left.

type Cell = (i32, i32);

/// The pawns away from home as (cell, piece), the number of all pawns, the mover and the ranks.
pub(super) type Seen = (Vec<(String, String)>, usize, Option<usize>, Option<Vec<f64>>);

const HOME: i32 = -1;
const SIX: i32 = 6;

/// The first quarter of the ring, the first seat's goal lane and its home. The rest follows by quarter turns.
struct Board {
    side: i32,
    quarter: &'static [Cell],
    lane: &'static [Cell],
    home: [Cell; 4],
    /// The progress of the first goal field, and of the first on which a pawn has finished.
    goal: i32,
    finish: i32,
}

#[rustfmt::skip]
const CLASSIC: Board = Board {
    side: 11,
    quarter: &[(0, 4), (1, 4), (2, 4), (3, 4), (4, 4), (4, 3), (4, 2), (4, 1), (4, 0), (5, 0)],
    lane: &[(1, 5), (2, 5), (3, 5), (4, 5)],
    home: [(0, 0), (0, 1), (1, 0), (1, 1)],
    goal: 40,
    finish: 40,
};

#[rustfmt::skip]
const ENGLISH: Board = Board {
    side: 15,
    quarter: &[(1, 6), (2, 6), (3, 6), (4, 6), (5, 6), (6, 5), (6, 4), (6, 3), (6, 2), (6, 1), (6, 0), (7, 0), (8, 0)],
    lane: &[(1, 7), (2, 7), (3, 7), (4, 7), (5, 7), (6, 7)],
    home: [(2, 2), (2, 3), (3, 2), (3, 3)],
    goal: 51,
    finish: 56,
};

pub(super) struct Rules<'a> {
    options: &'a [&'a str],
    board: Board,
    seats: Vec<usize>,
    home_labels: Vec<String>,
}

impl<'a> Rules<'a> {
    pub(super) fn new(options: &'a [&'a str]) -> Self {
        let board = if options.contains(&"Board/English") { ENGLISH } else { CLASSIC };
        let mut rules = Self { options, board, seats: Vec::new(), home_labels: Vec::new() };
        rules.seats = match rules.item("Players") {
            Some("2") => vec![0, 2],
            Some("3") => vec![0, 1, 2],
            _ => vec![0, 1, 2, 3],
        };
        rules.home_labels =
            (0..4).flat_map(|seat| rules.board.home.map(|cell| rules.label(rules.turned(cell, seat)))).collect();
        rules
    }

    pub(super) fn is_home(&self, label: &String) -> bool {
        self.home_labels.contains(label)
    }

    fn has(&self, option: &str) -> bool {
        self.options.contains(&option)
    }

    fn item(&self, category: &str) -> Option<&str> {
        self.options.iter().find_map(|option| option.strip_prefix(category)?.strip_prefix('/'))
    }

    fn turned(&self, cell: Cell, quarters: usize) -> Cell {
        (0..quarters).fold(cell, |(column, row), _| (self.board.side - 1 - row, column))
    }

    fn label(&self, (column, row): Cell) -> String {
        format!("{}{}", char::from(b'a' + column as u8), self.board.side - row)
    }

    fn cell(&self, player: usize, progress: i32) -> Cell {
        let (Board { quarter, lane, goal, .. }, seat) = (&self.board, self.seats[player]);
        match usize::try_from(progress - goal) {
            Ok(depth) => self.turned(lane[depth], seat),
            Err(_) => self.turned(quarter[progress as usize % quarter.len()], seat + progress as usize / quarter.len()),
        }
    }

    fn is_safe(&self, progress: i32) -> bool {
        let past_a_start = progress as usize % self.board.quarter.len();
        match self.item("Safe Squares") {
            Some("Starts") => past_a_start == 0,
            Some("Starts and Stars") => past_a_start == 0 || past_a_start == 8,
            _ => false,
        }
    }

    /// How many pawns of one colour fit on a field.
    fn room(&self, progress: i32) -> usize {
        match progress {
            _ if progress == ENGLISH.finish => usize::MAX,
            _ if progress < self.board.goal && self.has("Blockades/On") => 2,
            _ => 1,
        }
    }

    /// The steps for a capture and for finishing a pawn.
    fn bonuses(&self) -> (i32, i32) {
        let steps = self.item("Bonus Steps").and_then(|item| item.split_once(" and "));
        steps.map_or((0, 0), |(capture, finish)| (capture.parse().unwrap(), finish.parse().unwrap()))
    }
}

#[derive(Clone)]
pub(super) struct Referee<'a> {
    rules: &'a Rules<'a>,
    pawns: Vec<Vec<i32>>,
    mover: usize,
    finished: Vec<usize>,
    turn: Turn,
    /// Those still in the roll for who starts, and their throws in this round.
    contenders: Vec<usize>,
    throws: Vec<i32>,
}

#[derive(Clone, Default)]
struct Turn {
    sixes: u32,
    before_the_sixes: Vec<Vec<i32>>,
    failed_tries: u32,
    bonus: i32,
    rolls_again: bool,
}

impl<'a> Referee<'a> {
    pub(super) fn new(rules: &'a Rules<'a>) -> Self {
        let (players, pawns) = (rules.seats.len(), rules.item("Pawns").map_or(4, |count| count.parse().unwrap()));
        Self {
            rules,
            pawns: vec![vec![HOME; pawns]; players],
            mover: 0,
            finished: Vec::new(),
            turn: Turn::default(),
            contenders: (0..if rules.has("First Player/Highest Roll") { players } else { 1 }).collect(),
            throws: Vec::new(),
        }
    }

    pub(super) fn seen(&self) -> Seen {
        let mut pawns = Vec::new();
        for (player, own) in self.pawns.iter().enumerate() {
            let cells = own.iter().filter(|&&pawn| pawn != HOME).map(|&pawn| self.rules.cell(player, pawn));
            pawns.extend(cells.map(|cell| (self.rules.label(cell), format!("Pawn{}", player + 1))));
        }
        pawns.sort();
        let players = self.pawns.len();
        let is_over = self.finished.len() == if self.rules.has("Ending/All Places") { players - 1 } else { 1 };
        let rank = |player| match self.finished.iter().position(|&finisher| finisher == player) {
            Some(place) => place as f64 + 1.0,
            None => (self.finished.len() + 1 + players) as f64 / 2.0,
        };
        let ranks = is_over.then(|| (0..players).map(rank).collect());
        (pawns, players * self.pawns[0].len(), (!is_over).then_some(self.mover + 1), ranks)
    }

    /// The position after each legal move, or after the pass. A bonus move takes no notice of the die.
    pub(super) fn successors(&self, die: i32) -> Vec<Self> {
        let mut next = self.clone();
        if self.contenders.len() > 1 {
            next.throw_to_start(die);
            return vec![next];
        }
        let moves = match std::mem::take(&mut next.turn.bonus) {
            0 => next.roll(die),
            bonus => self.advances(bonus),
        };
        let mut positions: Vec<_> = moves.into_iter().map(|(from, to)| next.moved(from, to)).collect();
        if positions.is_empty() {
            positions.push(next);
        }
        positions.iter_mut().for_each(Self::end_move);
        positions
    }

    fn throw_to_start(&mut self, die: i32) {
        self.throws.push(die);
        if self.throws.len() == self.contenders.len() {
            let best = self.throws.iter().max().copied();
            let mut throws = std::mem::take(&mut self.throws).into_iter();
            self.contenders.retain(|_| throws.next() == best);
        }
        self.mover = self.contenders[self.throws.len()];
    }

    /// Notes what a roll means for the turn, and gives its moves.
    fn roll(&mut self, die: i32) -> Vec<(i32, i32)> {
        self.turn.sixes = if die == SIX { self.turn.sixes + 1 } else { 0 };
        if self.turn.sixes == 1 {
            self.turn.before_the_sixes.clone_from(&self.pawns);
        }
        if self.turn.sixes == 3 && self.rules.item("Three Sixes").is_some_and(|item| item != "Play On") {
            if self.rules.has("Three Sixes/Undo the Turn") {
                self.pawns.clone_from(&self.turn.before_the_sixes);
            }
            self.turn.rolls_again = false;
            return Vec::new();
        }
        let mut moves = Vec::new();
        let may_enter = die == SIX || (die == 1 && self.rules.has("Entry Roll/1 or 6"));
        if may_enter && self.pawns[self.mover].contains(&HOME) && self.can_move(HOME, 0) {
            moves.push((HOME, 0));
        }
        if moves.is_empty() || self.rules.has("Entering/Optional") {
            moves.extend(self.advances(die));
        }
        let is_stuck = die != SIX && moves.is_empty() && (1..SIX).all(|steps| self.advances(steps).is_empty());
        self.turn.failed_tries = if is_stuck { self.turn.failed_tries + 1 } else { 0 };
        self.turn.rolls_again =
            die == SIX || (is_stuck && self.rules.has("Three Tries/On") && self.turn.failed_tries < 3);
        moves
    }

    fn advances(&self, steps: i32) -> Vec<(i32, i32)> {
        let mut moves: Vec<_> = self.pawns[self.mover].iter().map(|&from| (from, from + steps)).collect();
        moves.retain(|&(from, to)| from != HOME && self.can_move(from, to));
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// How many pawns of a player are on the field at one of the mover's progresses.
    fn count(&self, player: usize, progress: i32) -> usize {
        let cell = self.rules.cell(self.mover, progress);
        self.pawns[player].iter().filter(|&&pawn| pawn != HOME && self.rules.cell(player, pawn) == cell).count()
    }

    fn can_move(&self, from: i32, to: i32) -> bool {
        let board = &self.rules.board;
        let is_blockade =
            |progress| (0..self.pawns.len()).any(|player| player != self.mover && self.count(player, progress) > 1);
        let jumps_in_goal = || (board.goal.max(from + 1)..to).any(|progress| self.count(self.mover, progress) > 0);
        to < board.goal + board.lane.len() as i32
            && self.count(self.mover, to) < self.rules.room(to)
            && !(from + 1..=to).any(is_blockade)
            && (self.rules.has("Jumping in the Goal/Allowed") || !jumps_in_goal())
    }

    fn moved(&self, from: i32, to: i32) -> Self {
        let (rules, mut next) = (self.rules, self.clone());
        let (capture_bonus, finish_bonus) = rules.bonuses();
        *next.pawns[self.mover].iter_mut().find(|pawn| **pawn == from).unwrap() = to;
        if from < rules.board.finish && to >= rules.board.finish {
            next.turn.bonus = finish_bonus;
        }
        for rival in (0..self.pawns.len()).filter(|&player| player != self.mover && !rules.is_safe(to)) {
            let is_hit = |pawn: &&mut i32| **pawn != HOME && rules.cell(rival, **pawn) == rules.cell(self.mover, to);
            if let Some(victim) = next.pawns[rival].iter_mut().find(is_hit) {
                (*victim, next.turn.bonus) = (HOME, capture_bonus);
            }
        }
        next
    }

    fn end_move(&mut self) {
        if self.pawns[self.mover].iter().all(|&pawn| pawn >= self.rules.board.finish) {
            self.finished.push(self.mover);
        } else if self.turn.rolls_again || self.turn.bonus > 0 {
            return;
        }
        let mut later = (1..self.pawns.len()).map(|offset| (self.mover + offset) % self.pawns.len());
        self.mover = later.find(|player| !self.finished.contains(player)).expect("the last player never moves");
        self.turn = Turn::default();
    }
}
