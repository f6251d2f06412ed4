//! Finds the slips that compile: what names a player, a site or a piece that the game lacks, and faults in metadata.
//!
//! It reads the tree as the signatures type it, so no ludeme checks for them and play pays nothing.

mod equipment;
mod metadata;
mod players;
mod sites;
mod traps;
mod vocabulary;

use std::rc::Rc;

use ludii_lang::{Description, Kind, Node};

use crate::builder::compile::Described;
use crate::declare::args::Arg;
use crate::declare::matching::Matcher;
use crate::declare::mismatch;
use crate::declare::registry::Entry;
use crate::declare::types::Type;
use crate::eval::fuel::FULL_TANK;
use crate::prelude::*;
use crate::{Game, Pass, Settings};

/// No more slips than this are worded.
const MAX_SLIPS: usize = 100;

/// What is wrong with a description, under one choice of its options.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Review {
    /// The first mistake that stops it from compiling. Of a match only the types are checked.
    pub error: Option<Diagnostic>,
    /// Its [`Game::warnings`].
    pub warnings: Vec<Diagnostic>,
    /// What cannot mean what it says.
    pub slips: Vec<Diagnostic>,
    /// The places that name a player, a team, a site or a piece that exists, as they may not under other options.
    pub sound: Vec<Span>,
    /// The steps that compiling it took, as a share of [`MAX_STEPS`](crate::limits::MAX_STEPS).
    pub effort: f64,
}

impl Review {
    /// Compiles a description, and looks it over.
    pub fn of(description: &Description) -> Self {
        let settings = Settings::default().without(&[Pass::Masking]).advised(&description.advice);
        let (effort, is_match) = (Rc::clone(&settings.effort), description.game.head() == Some("match"));
        let built = (!is_match).then(|| Game::build(&description.game, settings, |_| Ok(()))).transpose();
        let mut review = Self { effort: effort.get() as f64 / FULL_TANK as f64, ..Self::default() };
        let game = match built {
            Ok(game) => game,
            Err(error) => return Self { error: Some(*error), ..review },
        };
        review.warnings = game.iter().flat_map(Game::warnings).cloned().collect();
        let (teams, regions) = (players::Teams::of(&description.game), equipment::region_names(&description.game));
        let mut linter = Linter { game: game.as_ref(), teams, regions, matcher: Matcher::default(), review };
        linter.review.error = linter.mismatch(&description.game, &Described::TYPE);
        linter.visit(&description.game, &Described::TYPE, false);
        linter.unset_variables(&description.game);
        description.advice.iter().for_each(|advice| linter.visit(advice, &metadata::ADVICE, false));
        description.metadata.iter().for_each(|metadata| linter.metadata(metadata, &description.advice));
        linter.review
    }
}

struct Linter<'a> {
    /// A match has none.
    game: Option<&'a Game>,
    teams: players::Teams,
    regions: Vec<&'a str>,
    matcher: Matcher,
    review: Review,
}

/// A call of a ludeme, with the argument of each parameter.
struct Call<'n> {
    node: &'n Node,
    entry: Entry,
    arguments: Vec<(&'static str, &'n Node)>,
}

impl<'n> Call<'n> {
    fn argument(&self, parameter: &str) -> Option<&'n Node> {
        self.arguments.iter().find(|(name, _)| *name == parameter).map(|&(_, node)| node)
    }

    /// The two sides of an `=` or a `!=`, either way round.
    fn compared(&self) -> impl Iterator<Item = [&'n Node; 2]> + use<'n> {
        let is_equation = matches!(self.entry.ludeme.names[0], "=" | "!=");
        let sides = self.argument("left").zip(self.argument("right")).filter(|_| is_equation);
        sides.into_iter().flat_map(|(left, right)| [[left, right], [right, left]])
    }
}

impl Linter<'_> {
    /// `is_applied` tells whether all the moves of the node are made, as in a `then`.
    fn visit(&mut self, node: &Node, expected: &Type, is_applied: bool) {
        let matcher = &mut self.matcher;
        if let Some(entry) = expected.classes().into_iter().find_map(|class| matcher.signature(node, class)) {
            let bound = matcher.bind(node, &entry).unwrap_or_default();
            let given = || entry.ludeme.params.iter().zip(&bound).filter_map(|(param, node)| Some((param, (*node)?)));
            let arguments = given().map(|(param, node)| (param.ident.trim_start_matches("r#"), node)).collect();
            let call = Call { node, entry, arguments };
            if let Some(game) = self.game {
                self.traps_in(&call, game, is_applied);
                self.players_in(&call, game);
                self.sites_in(&call, game);
                self.equipment_in(&call, game);
            }
            given().for_each(|(param, argument)| {
                self.visit(argument, &param.accepts, call.applies(param.ident, is_applied))
            });
        } else if node.symbol().is_some() {
            self.role(node);
        } else if let Kind::Array(items) = &node.kind {
            let fits_all = |item_type: &&Type| items.iter().all(|item| matcher.fits(item, item_type));
            if let Some(item_type) = expected.item_types().into_iter().find(fits_all) {
                items.iter().for_each(|item| self.visit(item, item_type, is_applied));
            }
        }
    }

    /// Why a node does not fit a type, if it does not.
    fn mismatch(&mut self, node: &Node, expected: &Type) -> Option<Diagnostic> {
        (!self.matcher.fits(node, expected)).then(|| mismatch::blame(&mut self.matcher, node, expected).0)
    }

    /// Notes that what is written at a place exists, or else the slip.
    fn expect(&mut self, exists: bool, span: Span, slip: impl FnOnce(Span) -> Diagnostic) {
        if exists { self.review.sound.push(span) } else { self.warn(|| slip(span)) }
    }

    fn warn(&mut self, slip: impl FnOnce() -> Diagnostic) {
        if !self.is_full() {
            self.review.slips.push(slip().into_warning());
        }
    }

    fn is_full(&self) -> bool {
        self.review.slips.len() >= MAX_SLIPS
    }
}

fn number(node: &Node) -> Option<i32> {
    if let Kind::Int(number) = node.kind { Some(number) } else { None }
}

/// The number that a node is, or those in it if it is an array.
fn numbers(node: &Node) -> impl Iterator<Item = (&Node, i32)> {
    let items = if node.head().is_none() { node.items() } else { &[] };
    items.iter().chain([node]).filter_map(|node| Some((node, number(node)?)))
}

/// Whether a node is a call that begins with the words of one of some names, such as `last To`.
fn is_call(node: &Node, names: &[&str]) -> bool {
    names.iter().any(|name| node.is_call(name))
}
