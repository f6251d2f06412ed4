//! A compiled game.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicI64, AtomicUsize};

use ludii_board::Graph;
use ludii_engine::Tier;
use ludii_engine::passes::Passes;

use crate::cards::model::Cards;
use crate::equipment::Equipment;
use crate::eval::Closure;
use crate::eval::expr::Expr;
use crate::eval::fuel::FULL_TANK;
use crate::eval::moves::{Consequence, PerMover};
use crate::eval::prelude::*;
use crate::hidden::mask::Masks;
use crate::limits::{DEFAULT_MOVE_LIMIT, DEFAULT_TURN_LIMIT};
use crate::lower::code::Compiled;
use crate::play::agenda::Script;
use crate::play::metering::Meter;
use crate::play::repetition::Repetition;
use crate::play::series::{Series, Tally};
use crate::play::trail::Trail;
use crate::state::State;
use crate::state::turn::Players;

/// The rules of a game. They never change, and any number of threads may share them.
pub struct Game {
    pub(crate) name: Arc<str>,
    /// Where the description begins.
    pub(crate) span: Span,
    pub(crate) players: usize,
    /// Where each player's pieces face unless they say otherwise, the first player's first.
    pub(crate) facings: Vec<Direction>,
    pub(crate) equipment: Equipment,
    pub(crate) passes: Passes,
    pub(crate) tier: Tier,
    pub(crate) meter: Option<Arc<Meter>>,
    /// Whether the whole description is compiled, so that the traits and the layout of the state are final.
    pub(crate) is_complete: bool,
    /// The instructions that rules have been lowered to so far.
    pub(crate) code_size: AtomicUsize,
    /// The ticks that the passes may still spend on what they work out during play. See [`Self::affords`].
    pub(crate) spare_fuel: AtomicI64,
    pub(crate) cards: Cards,
    /// The numbers that players see.
    pub(crate) counters: Vec<Counter>,
    pub(crate) script: Script,
    pub(crate) masks: Masks,
    pub(crate) traits: Traits,
    pub(crate) meta: Meta,
    pub(crate) stores: Stores,
    pub(crate) start: Vec<StartRule>,
    pub(crate) phases: Vec<Phase>,
    pub(crate) end: Option<Ending>,
    pub(crate) advice: crate::advice::Advice,
    /// The games of a match.
    pub(crate) series: Option<Series>,
    /// Every `(move …)` of the rules.
    pub(crate) decisions: Vec<Moves>,
    /// The rules that [`Then`] refers to.
    pub(crate) consequences: Vec<Consequence>,
    /// A hash of the text of each consequence.
    pub(crate) consequence_digests: Vec<u64>,
    /// The key, the start and the length of each run of variables.
    pub(crate) named_variables: Vec<(String, Var, usize)>,
    pub(crate) named_lists: Vec<(String, List)>,
    /// The changes that `Action::Custom` refers to.
    pub(crate) operations: Vec<crate::play::action::Change>,
    /// What Ludii's trials call some of those.
    pub(crate) operation_names: Vec<(crate::play::action::Operation, &'static str)>,
    /// The texts that `Builder::symbol` numbered.
    pub(crate) symbols: Vec<Arc<str>>,
    /// The position before any start rule.
    pub(crate) blank: State,
    /// The opening position, where the start rules make no draws.
    pub(crate) opening: Option<State>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) traced_rules: Vec<crate::play::tracing::TracedRule>,
    /// Only a narrator's copy of the game has any.
    pub(crate) cues: Option<crate::play::cues::Cues>,
}

/// What the ludemes of a description make of the game as a whole. They are final only once all are compiled.
#[derive(Default)]
pub(crate) struct Traits {
    /// Pieces on a site form a stack. Otherwise they replace each other, or pile up if they are alike.
    pub(crate) stacking: bool,
    /// A piece that arrives on a like one adds to its count.
    pub(crate) counting: bool,
    /// There are no stacks and no cards, so that an action on pieces only has to change a pile.
    pub(crate) has_plain_piles: bool,
    /// No piece covers several cells, and none is counted along a track.
    pub(crate) has_loose_pieces: bool,
    /// Something has to be noted or cleared before each move.
    pub(crate) prepares_moves: bool,
    /// A piece may get a rotation, which turns its relative directions.
    pub(crate) rotating: bool,
    /// The lowest score wins.
    pub(crate) misere: bool,
    /// Some piece covers several cells.
    pub(crate) has_large_pieces: bool,
    /// The board only stands in for an endless table.
    pub(crate) is_boardless: bool,
    /// A round of passes does not draw the game.
    pub(crate) outlasts_passes: bool,
    /// A rule reads whether a player had to pass.
    pub(crate) reads_stalemate: bool,
    /// A rule reads the hashes of earlier positions.
    pub(crate) keeps_history: bool,
    /// A rule asks whether the position repeats an earlier one in this way.
    pub(crate) tests_repetition: Option<Repetition>,
    /// Whether the history has each position with the player to move, for `count Repetitions`.
    pub(crate) counts_repetitions: bool,
    /// The equipment has cards, and may leave the board out.
    pub(crate) needs_no_board: bool,
    /// Some rule makes draws, other than those that settle cards.
    pub(crate) has_chance: bool,
    /// Listing moves may make draws.
    pub(crate) lists_by_chance: bool,
    /// What the rules read of how a position came about.
    pub(crate) recall: crate::state::key::Recall,
    /// A player can sit out.
    pub(crate) sits_out: bool,
    /// Rules can put work on the agenda. It is known before any is compiled.
    pub(crate) asks: bool,
    /// Any effect can do so, by moving a card. It is known as early.
    pub(crate) has_triggers: bool,
    /// A rule reads `(layer …)`, which makes the board's rows and columns those of its base, as in Spline.
    /// Unlike the other traits it is known before the board is laid.
    pub(crate) layered: bool,
    /// The types of site that the description names, which are known as early.
    pub(crate) site_types: Vec<SiteType>,
}

/// The rules about the rules.
pub(crate) struct Meta {
    pub(crate) swap: Option<Moves>,
    pub(crate) repetition: Option<Repetition>,
    pub(crate) no_suicide: bool,
    pub(crate) simultaneous: bool,
    pub(crate) is_simulation: bool,
    pub(crate) turn_limit: u32,
    pub(crate) move_limit: u32,
}

/// The variables and lists that the turn loop itself looks after, where the rules use them. See `builder/storage.rs`.
#[derive(Default)]
pub(crate) struct Stores {
    /// Twice each player's rank; 0 while it is open.
    pub(crate) ranks: Var,
    pub(crate) scores: Option<Var>,
    pub(crate) teams: Option<Var>,
    pub(crate) seating: Option<Var>,
    pub(crate) decided: Option<Var>,
    pub(crate) unnamed: Option<Var>,
    pub(crate) pending: Option<List>,
    pub(crate) to_clear: Option<List>,
    pub(crate) visited: Option<List>,
    pub(crate) tally: Option<Tally>,
    /// The slots where a counted move has joined a pile. Ludii lists their pieces twice, so that `(no Pieces All)` never
    /// again finds them empty. Kiuthi's later rounds depend on it.
    pub(crate) listed_twice: Option<List>,
    pub(crate) trail: Option<Trail>,
    /// Every site that the last move's changes started from, and every one that they led to.
    pub(crate) trail_sites: Option<[List; 2]>,
}

/// A variable that some players see.
pub(crate) struct Counter {
    pub(crate) name: Arc<str>,
    pub(crate) var: Var,
    pub(crate) viewers: Players,
    /// Whether `Off` means that there is nothing to show.
    pub(crate) may_be_unset: bool,
    /// Whether its value is a player, as that of a `Dealer` is.
    pub(crate) holds_player: bool,
}

/// Changes the state before the first move.
#[derive(Clone)]
pub(crate) struct StartRule(pub(crate) Closure<()>);

/// Tests end rules, and ranks the players for whom they hold.
pub(crate) struct Ending(pub(crate) Expr<()>);

pub(crate) struct Phase {
    pub(crate) play: Moves,
    /// The effect of the [`Script`] that a turn is, if it has one in place of a play rule.
    pub(crate) turn: Option<usize>,
    pub(crate) end: Option<Ending>,
    pub(crate) exits: Vec<PhaseExit>,
    /// The functions of the turn loop: that of a random move, and that of what follows any move.
    pub(crate) compiled: PerMover<2>,
    /// See [`Game::compile_rounds`].
    pub(crate) rounds: OnceLock<Option<Box<Compiled>>>,
}

impl Phase {
    pub(crate) fn new(play: Moves) -> Self {
        Self { play, turn: None, end: None, exits: Vec::new(), compiled: PerMover::default(), rounds: OnceLock::new() }
    }
}

/// A way from one phase into another.
pub(crate) struct PhaseExit {
    /// The player who takes it, or `None` for everybody.
    pub(crate) who: Option<Int>,
    pub(crate) condition: Option<Bool>,
    /// `None` for the phase after the current one.
    pub(crate) target: Option<u8>,
}

impl Game {
    /// A game with no rules and a board of one cell, for the ludemes to fill in.
    pub(crate) fn unwritten(span: Span) -> Result<Self, Box<Diagnostic>> {
        let board = Graph::rectangle(1, 1, None, SiteType::Cell)
            .and_then(|graph| Topology::new(graph, SiteType::Cell))
            .map_err(|error| Diagnostic::error(span, error.to_string()))?;
        Ok(Self {
            name: Arc::default(),
            span,
            players: 0,
            facings: Vec::new(),
            equipment: Equipment::new(board, SiteType::Cell),
            passes: Passes::default(),
            tier: Tier::WhenHot,
            meter: None,
            is_complete: false,
            code_size: AtomicUsize::new(0),
            spare_fuel: AtomicI64::new(FULL_TANK),
            cards: Cards::default(),
            counters: Vec::new(),
            script: Script::default(),
            masks: Masks::default(),
            traits: Traits::default(),
            meta: Meta {
                swap: None,
                repetition: None,
                no_suicide: false,
                simultaneous: false,
                is_simulation: false,
                turn_limit: DEFAULT_TURN_LIMIT,
                move_limit: DEFAULT_MOVE_LIMIT,
            },
            stores: Stores::default(),
            start: Vec::new(),
            phases: Vec::new(),
            end: None,
            advice: Default::default(),
            series: None,
            decisions: Vec::new(),
            consequences: Vec::new(),
            consequence_digests: Vec::new(),
            named_variables: Vec::new(),
            named_lists: Vec::new(),
            operations: Vec::new(),
            operation_names: Vec::new(),
            symbols: Vec::new(),
            blank: State::default(),
            opening: None,
            warnings: Vec::new(),
            traced_rules: Vec::new(),
            cues: None,
        })
    }

    /// The name that the description gives the game.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The slips in the rules that Ludii plays on with, such as the name of a piece that does not exist.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The number of players. They are numbered from 1.
    pub fn players(&self) -> usize {
        self.players
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game").field("name", &self.name).field("players", &self.players).finish_non_exhaustive()
    }
}
