//! Whose turn it is, what the last move was, and the counters of a game.

use crate::limits::MAX_PLAYERS;
use crate::play::move_list::{Head, MoveKind};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(crate) mover: u8,
    pub(crate) next: u8,
    /// Who made the last move; 0 before the first.
    pub(crate) prev: u8,
    /// The players who are still in. The game is over when there are none.
    pub(crate) active: Players,
    /// The players who have no turns for now.
    pub(crate) sitting_out: Players,
    /// The question that the mover is asked, counted from 1, or 0.
    pub(crate) question: u16,
    /// Whether the present effect has put anything on the agenda.
    pub(crate) is_waiting: bool,
    /// The players who had no move when that was last tested.
    pub(crate) stalemated: Players,
    /// Whether play goes from higher seats to lower ones.
    pub(crate) reversed: bool,
    pub(crate) winners: u8,
    pub(crate) losers: u8,
    /// The number of the last move by which anybody lost, and how many did.
    pub(crate) last_losses: (u32, u8),
    /// Whether a turn or move limit ended the game.
    pub(crate) cut_off: bool,
    /// Whether the position comes from a sample that was repaired, so that the rules might never have led to it.
    pub(crate) is_repaired: bool,
    /// Whether the move being applied has chosen the next player.
    pub(crate) next_was_set: bool,
    /// The moves made so far, start placements left out. It includes the move whose consequences are running.
    pub(crate) moves: u32,
    /// Starts at 1, and rises whenever the mover changes.
    pub(crate) turns: u32,
    pub(crate) moves_this_turn: u32,
    /// How often all the cards have been gathered for a new deal.
    pub(crate) deals: u32,
    /// What `(counter)` reads: it starts at -1 and rises with each move.
    pub(crate) counter: i32,
    /// Where this turn's positions begin in the state's history.
    pub(crate) turn_history: u32,
    pub(crate) last: Head,
    /// Who made the latest run of moves: 0 for a start placement, and 255 for nobody.
    pub(crate) run_player: u8,
    /// Where the first of the last mover's latest run of moves started.
    run_from: i32,
    /// Who moved before that run: 0 for a start placement, and -1 for nobody.
    mover_before_run: i8,
    pub(crate) passes: Passes,
    /// The phase of each player, the first player's first.
    pub(crate) phases: [u8; MAX_PLAYERS],
}

impl Default for Turn {
    fn default() -> Self {
        Self::first(1)
    }
}

impl Turn {
    pub(crate) fn first(players: usize) -> Self {
        Self {
            mover: 1,
            next: players.clamp(1, 2) as u8,
            prev: 0,
            active: Players((1 << (players + 1)) - 2),
            sitting_out: Players(0),
            question: 0,
            is_waiting: false,
            stalemated: Players(0),
            reversed: false,
            winners: 0,
            losers: 0,
            last_losses: (0, 0),
            cut_off: false,
            is_repaired: false,
            next_was_set: false,
            moves: 0,
            turns: 1,
            moves_this_turn: 0,
            deals: 0,
            counter: -1,
            turn_history: 0,
            last: Head::nowhere(MoveKind::Effect, false),
            run_player: u8::MAX,
            run_from: -1,
            mover_before_run: -1,
            passes: Passes::default(),
            phases: [0; MAX_PLAYERS],
        }
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.active.is_empty()
    }

    /// The players who are still in, and do not sit out.
    #[inline]
    pub(crate) fn present(&self) -> Players {
        Players(self.active.0 & !self.sitting_out.0)
    }

    /// The players among whom the turn goes round. If all sit out, they do not count as doing so.
    #[inline]
    pub(crate) fn seated(&self) -> Players {
        if self.present().is_empty() { self.active } else { self.present() }
    }

    /// The first [seated](Self::seated) player after `player`, in the direction of play. The game must not be over.
    #[inline]
    pub(crate) fn after(&self, player: u8) -> u8 {
        let seated = self.seated();
        if !self.reversed {
            return seated.after(player);
        }
        let earlier = seated.0 & (1u32.wrapping_shl(player.into()) - 1);
        if earlier == 0 { seated.0 } else { earlier }.checked_ilog2().unwrap_or(0) as u8
    }

    /// Lets the next player begin the game, if a start rule has chosen one.
    pub(crate) fn begin_with_next(&mut self) {
        if std::mem::take(&mut self.next_was_set) {
            (self.mover, self.next) = (self.next, self.after(self.next));
        }
    }

    #[inline]
    pub(crate) fn phase_of(&self, player: u8) -> usize {
        self.phases[usize::from(player.wrapping_sub(1)) % MAX_PLAYERS].into()
    }

    /// Where the mover's first move of this turn started, or -1 before it.
    pub(crate) fn first_from(&self) -> i32 {
        if self.run_player == self.mover { self.run_from } else { -1 }
    }

    /// The latest player to move who is not the mover: 0 for a start placement, and -1 for nobody.
    pub(crate) fn previous_other_mover(&self) -> i32 {
        if self.run_player == self.mover { self.mover_before_run } else { self.run_player as i8 }.into()
    }

    /// Makes a move the last one.
    #[inline(always)]
    pub(crate) fn record(&mut self, head: Head) {
        if head.mover != self.run_player {
            (self.run_from, self.mover_before_run) = (head.from, self.run_player as i8);
        }
        self.last = head;
        self.moves += 1;
        self.extend_run(head.mover, head.kind == MoveKind::Pass);
    }

    #[inline(always)]
    fn extend_run(&mut self, player: u8, is_pass: bool) {
        self.passes = self.passes.after(player == self.run_player, is_pass);
        self.run_player = player;
    }

    /// Makes a start placement the last move. It is not counted, but a round of passes cannot reach past it.
    pub(crate) fn record_placement(&mut self, head: Head) {
        self.last = head;
        self.extend_run(0, false);
    }
}

/// A set of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Players(pub(crate) u32);

impl std::ops::BitAnd for Players {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Players {
    #[inline]
    pub(crate) fn contains(self, player: i32) -> bool {
        self.0.checked_shr(player as u32).is_some_and(|bits| bits & 1 != 0)
    }

    #[inline]
    pub(crate) fn set(&mut self, player: i32, member: bool) {
        let bit = 1u32.checked_shl(player as u32).unwrap_or(0);
        self.0 = if member { self.0 | bit } else { self.0 & !bit };
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> i32 {
        self.0.count_ones() as i32
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = i32> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as i32)
    }

    /// The first member after `player`, going round the table. The set must not be empty.
    #[inline]
    pub(crate) fn after(self, player: u8) -> u8 {
        let later = self.0 & !1u32.wrapping_shl(u32::from(player) + 1).wrapping_sub(1);
        if later == 0 { self.0 } else { later }.trailing_zeros() as u8
    }
}

/// Follows the passes of the latest turns, a turn being a run of moves by one player.
///
/// From the lowest bit up it has two for the moves of this turn, one for whether that began with a pass, and the number
/// of turns in a row before it that count as passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Passes(pub(crate) u8);

impl Default for Passes {
    /// Before the first entry of the history everybody counts as having passed.
    fn default() -> Self {
        Self::new(1, true, MAX_PLAYERS as u8)
    }
}

impl Passes {
    /// An earlier turn counts as passed if it began with a pass and had at most this many moves.
    const LONGEST_PASSED_TURN: u8 = 2;

    fn new(moves: u8, began_with_pass: bool, turns_before: u8) -> Self {
        Self(
            moves.min(Self::LONGEST_PASSED_TURN + 1)
                | u8::from(began_with_pass) << 2
                | turns_before.min(MAX_PLAYERS as u8) << 3,
        )
    }

    fn moves(self) -> u8 {
        self.0 & 3
    }

    fn began_with_pass(self) -> bool {
        self.0 & 4 != 0
    }

    fn turns_before(self) -> u8 {
        self.0 >> 3
    }

    fn is_passed(self) -> bool {
        self.began_with_pass() && self.moves() <= Self::LONGEST_PASSED_TURN
    }

    /// What follows a move, of the same turn or as the first of another.
    #[inline(always)]
    pub(crate) fn after(self, is_same_turn: bool, is_pass: bool) -> Self {
        match is_same_turn {
            true => Self::new(self.moves() + 1, self.began_with_pass(), self.turns_before()),
            false => Self::new(1, is_pass, if self.is_passed() { self.turns_before() + 1 } else { 0 }),
        }
    }
}

impl Turn {
    /// What the passes so far can still contribute to a round of passes.
    pub(crate) fn pass_streak(&self) -> [u8; 3] {
        let (passes, goes_on) = (self.passes, self.run_player == self.mover);
        let counts = passes.is_passed();
        [if goes_on { passes.moves() } else { 0 }, counts.into(), if counts { passes.turns_before() } else { 0 }]
    }

    /// Whether the mover has just completed a round in which each of `players` passed.
    #[inline]
    pub(crate) fn all_passed(&self, players: usize) -> bool {
        let is_first = self.run_player == self.mover && self.passes.moves() == 1;
        self.last.kind == MoveKind::Pass
            && (players == 1 || (is_first && usize::from(self.passes.turns_before()) + 1 >= players))
    }
}
