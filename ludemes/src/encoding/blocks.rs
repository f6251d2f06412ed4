//! The runs of actions that the kinds of move in a description call for.

use std::ops::RangeInclusive;

use ludii_lang::Node;

use super::sites::SiteOrder;
use super::survey::{has_clause, labelled, labelled_range, range, strings};
use crate::cards::groups::NUMBERED_PLACES;
use crate::eval::prelude::*;
use crate::{Game, State};

/// An action for each detail and each place of the moves of one kind.
#[derive(Clone, PartialEq)]
pub(super) struct Block {
    pub(super) name: String,
    kind: MoveKind,
    /// See [`MoveKind::names_cards`].
    verb: i16,
    detail: Detail,
    place: Place,
}

/// What a move names besides its sites.
#[derive(Clone, PartialEq)]
enum Detail {
    Ignored,
    /// A component, an amount, a player or a rotation.
    Number(RangeInclusive<i32>),
    /// A card that the mover sees, among several on its site.
    Card(RangeInclusive<i32>),
    /// The place of a card that the mover does not see.
    Level,
    /// A word by its symbol, with any numbers that are said with it.
    Word(i32, Numbers),
}

/// The players who are spoken to, the times, and the numbers themselves.
type Numbers = [Option<RangeInclusive<i32>>; 3];

#[derive(Clone, PartialEq)]
enum Place {
    Nowhere,
    From,
    FromAndTo,
    /// From one of the sites beside the board.
    BesideAndTo,
    /// One of these slots, which are sorted.
    To(Vec<i32>),
}

impl Block {
    /// The blocks of a game. The last is the pass, which any player may be left with.
    pub(super) fn all(game: &Game, rules: &Node, is_compact: bool) -> Vec<Self> {
        let mut blocks = Blocks { game, rules, all: Vec::new() };
        blocks.for_pieces(is_compact && game.traits.is_boardless);
        blocks.for_cards();
        blocks.for_words();
        if rules.has_call("swap") || rules.has_call("move Swap Players") {
            blocks.add("swap", MoveKind::Swap, Detail::Ignored, Place::Nowhere);
        }
        blocks.add("pass", MoveKind::Pass, Detail::Ignored, Place::Nowhere);
        blocks.all
    }

    pub(super) fn shape(&self, sites: &SiteOrder) -> Vec<usize> {
        let details = match &self.detail {
            Detail::Number(range) | Detail::Card(range) => vec![range.clone().count()],
            Detail::Word(_, numbers) => numbers.iter().flatten().map(|range| range.clone().count()).collect(),
            Detail::Level => vec![NUMBERED_PLACES.into()],
            Detail::Ignored => Vec::new(),
        };
        let places = match &self.place {
            Place::Nowhere => Vec::new(),
            Place::From => sites.shape(),
            Place::FromAndTo => [sites.shape(), sites.shape()].concat(),
            Place::BesideAndTo => vec![sites.beside.len(), sites.len()],
            Place::To(slots) => vec![slots.len()],
        };
        details.into_iter().chain(places).collect()
    }

    /// Where in the block a move belongs, if it does.
    #[inline]
    pub(super) fn offset(&self, game: &Game, state: &State, sites: &SiteOrder, head: &Head) -> Option<usize> {
        if head.kind != self.kind
            || (head.kind.names_cards() && head.to_level != self.verb)
            || !(head.decision || head.kind == MoveKind::Pass)
        {
            return None;
        }
        let nth = |range: &RangeInclusive<i32>, at: i32| range.contains(&at).then(|| at.abs_diff(*range.start()));
        let detail = match &self.detail {
            Detail::Ignored => 0,
            Detail::Number(range) => nth(range, head.detail)?,
            Detail::Card(range) => {
                let slot = Slot(head.from as u32);
                nth(range, head.detail)
                    .filter(|_| game.cards.place(slot).is_sorted_hand || state.pieces.height(slot) > 1)?
            }
            Detail::Word(symbol, _) if *symbol != head.detail => return None,
            Detail::Word(_, numbers) => {
                let said = [head.target_of_saying(), head.times_said(), head.number_said()];
                let mut axes = numbers.iter().zip(said).filter_map(|(range, said)| Some((range.as_ref()?, said)));
                axes.try_fold(0, |offset, (range, said)| {
                    Some(offset * range.clone().count() as u32 + nth(range, said?)?)
                })?
            }
            Detail::Level => u32::try_from(head.from_level)
                .ok()
                .filter(|&level| head.detail == 0 && level < NUMBERED_PLACES.into())?,
        } as usize;
        let from = || sites.of_site(head.from_type, head.from);
        Some(match &self.place {
            Place::Nowhere => detail,
            Place::From => detail * sites.len() + from()?,
            Place::FromAndTo => {
                (detail * sites.len() + from()?) * sites.len() + sites.of_site(head.to_type, head.to)?
            }
            Place::BesideAndTo => {
                from()?.checked_sub(sites.board.len())? * sites.len() + sites.of_site(head.to_type, head.to)?
            }
            Place::To(slots) => detail * slots.len() + slots.binary_search(&head.to).ok()?,
        })
    }
}

/// A move belongs to the first block that it fits.
struct Blocks<'a> {
    game: &'a Game,
    rules: &'a Node,
    all: Vec<Block>,
}

impl Blocks<'_> {
    fn add(&mut self, name: &str, kind: MoveKind, detail: Detail, place: Place) {
        self.push(Block { name: name.into(), kind, verb: 0, detail, place });
    }

    fn push(&mut self, block: Block) {
        if !self.all.contains(&block) {
            self.all.push(block);
        }
    }

    fn last_component(&self) -> i32 {
        self.game.equipment.components.len() as i32 - 1
    }

    /// On an endless table there are too many pairs of sites. Moves between two of them get spare actions.
    fn for_pieces(&mut self, is_endless: bool) {
        let (rules, component) = (self.rules, Detail::Number(1..=self.last_component()));
        let proposals: Vec<_> = self.game.proposals().collect();
        let of_kind = |kind| proposals.iter().filter(move |proposal| proposal.head.kind == kind);
        let offers = |kind| of_kind(kind).next().is_some();
        if offers(MoveKind::Move) && is_endless {
            self.add("place", MoveKind::Move, Detail::Ignored, Place::BesideAndTo);
        } else if offers(MoveKind::Move) {
            self.add("move", MoveKind::Move, Detail::Ignored, Place::FromAndTo);
        }
        let mut adding = ["move Add", "move Claim", "move Shoot"].into_iter().flat_map(|words| rules.calls(words));
        if adding.any(|call| has_clause(call, "piece")) || rules.has_call("satisfy") {
            self.add("add", MoveKind::Add, component.clone(), Place::From);
        } else if offers(MoveKind::Add) {
            self.add("add", MoveKind::Add, Detail::Ignored, Place::From);
        }
        if offers(MoveKind::Remove) || rules.has_call("satisfy") {
            self.add("remove", MoveKind::Remove, Detail::Ignored, Place::From);
        }
        if offers(MoveKind::Select) {
            let has_target = of_kind(MoveKind::Select).any(|proposal| proposal.from != proposal.to);
            let place = if has_target && !is_endless { Place::FromAndTo } else { Place::From };
            self.add("select", MoveKind::Select, Detail::Ignored, place);
        }
        if offers(MoveKind::Promote) {
            self.add("promote", MoveKind::Promote, component, Place::From);
        }
        if rules.has_call("move Set Rotation") {
            let ways = |of| self.game.equipment.board.supported_directions(of, Relation::All).len() as i32;
            let rotations = 0..=ways(SiteType::Cell).max(ways(SiteType::Vertex)).max(1) - 1;
            self.add("rotate", MoveKind::Effect, Detail::Number(rotations), Place::From);
        }
        if rules.has_call("move Set NextPlayer") {
            self.add("next player", MoveKind::Effect, Detail::Number(1..=self.game.players as i32), Place::Nowhere);
        }
    }

    fn for_cards(&mut self) {
        let (rules, cards, last) = (self.rules, &self.game.cards, self.last_component());
        let targets_of = |call| {
            let zones = strings(call, 3).filter_map(|name| cards.zone_named(name));
            let named: Vec<_> = zones.flat_map(|zone| cards.zones[zone].all_slots()).collect();
            if named.is_empty() { (0..self.game.equipment.site_count()).collect() } else { named }
        };
        let is_of_group = |call: &Node| has_clause(call, "any");
        let plain = |words| rules.calls(words).filter(move |call| !is_of_group(call) && labelled(call, "as").is_none());
        let mut targets: Vec<_> = plain("move Play").flat_map(targets_of).map(|slot| slot as i32).collect();
        targets.sort_unstable();
        targets.dedup();
        if !targets.is_empty() {
            self.add("play", MoveKind::Play, Detail::Number(0..=last), Place::To(targets));
        }
        if plain("move Pick").next().is_some() {
            self.add("pick card", MoveKind::Pick, Detail::Card(1..=last), Place::Nowhere);
            self.add("pick site", MoveKind::Pick, Detail::Ignored, Place::From);
        }
        for (words, kind) in [("move Play", MoveKind::Play), ("move Pick", MoveKind::Pick)] {
            for call in rules.calls(words) {
                let word = labelled(call, "as").and_then(Node::string);
                let verb = self
                    .game
                    .symbols
                    .iter()
                    .position(|symbol| Some(&**symbol) == word)
                    .map_or(0, |symbol| symbol as i16 + 1);
                let mut add = |noun: &str, kind, detail| {
                    let name = format!("{} {noun}", word.unwrap_or("choose"));
                    self.push(Block { name, kind, verb, detail, place: Place::Nowhere });
                };
                if is_of_group(call) {
                    add(
                        "places",
                        MoveKind::Group,
                        Detail::Number(0..=(1 << usize::from(NUMBERED_PLACES).min(cards.total + cards.dice)) - 1),
                    );
                } else if verb != 0 {
                    add("card", kind, Detail::Number(1..=last));
                    add("place", kind, Detail::Level);
                }
            }
        }
        if rules.has_call("move Draw") {
            self.add("draw", MoveKind::Draw, Detail::Ignored, Place::From);
        }
    }

    fn for_words(&mut self) {
        let rules = self.rules;
        let targets = 1..=self.game.players as i32;
        let numbers_of =
            |call| [labelled(call, "to").map(|_| targets.clone()), labelled_range(call, "times"), range(call, 3)];
        let mut sayings: Vec<_> = rules.calls("move Say").map(|call| (call, numbers_of(call))).collect();
        // A block without numbers takes every move with its word, so it comes after those with numbers.
        sayings.sort_by_key(|(_, numbers)| numbers.iter().filter(|range| range.is_none()).count());
        for (call, numbers) in sayings {
            strings(call, 2).for_each(|word| self.add_word("say", MoveKind::Say, word, numbers.clone()));
        }
        if rules.has_call("betting") {
            for word in ["Fold", "Check", "Call", "Bet", "Raise"] {
                self.add_word("say", MoveKind::Say, word, Numbers::default());
            }
        }
        for (name, words, kind) in
            [("propose", "move Propose", MoveKind::Propose), ("vote", "move Vote", MoveKind::Vote)]
        {
            rules
                .calls(words)
                .flat_map(|call| strings(call, 2))
                .for_each(|word| self.add_word(name, kind, word, Numbers::default()));
        }
        for stakes in rules.calls("move Bet").filter_map(|call| range(call, 3)) {
            self.add("bet", MoveKind::Bet, Detail::Number(stakes), Place::Nowhere);
        }
    }

    fn add_word(&mut self, verb: &str, kind: MoveKind, word: &str, numbers: Numbers) {
        if let Some(symbol) = self.game.symbols.iter().position(|symbol| &**symbol == word) {
            self.add(&format!("{verb} {word}"), kind, Detail::Word(symbol as i32, numbers), Place::Nowhere);
        }
    }
}
