//! The runs of actions that the kinds of move in a description call for.

use std::ops::RangeInclusive;

use ludii_lang::Node;

use super::sites::SiteOrder;
use super::survey::{has_clause, range, strings};
use crate::eval::prelude::*;
use crate::{Game, State};

/// An action for each detail and each place of the moves of one kind.
#[derive(Clone, PartialEq)]
pub(super) struct Block {
    pub(super) name: String,
    kind: MoveKind,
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
    /// A word by its symbol, with any numbers that are said after it.
    Word(i32, Option<RangeInclusive<i32>>),
}

#[derive(Clone, PartialEq)]
enum Place {
    Nowhere,
    From,
    FromAndTo,
    /// One of these slots, which are sorted.
    To(Vec<i32>),
}

impl Block {
    /// The blocks of a game. The last is the pass, which any player may be left with.
    pub(super) fn all(game: &Game, rules: &Node) -> Vec<Self> {
        let mut blocks = Blocks { game, rules, all: Vec::new() };
        blocks.for_pieces();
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
            Detail::Number(range) | Detail::Card(range) | Detail::Word(_, Some(range)) => Some(range.clone().count()),
            _ => None,
        };
        let places = match &self.place {
            Place::Nowhere => Vec::new(),
            Place::From => sites.shape(),
            Place::FromAndTo => [sites.shape(), sites.shape()].concat(),
            Place::To(slots) => vec![slots.len()],
        };
        details.into_iter().chain(places).collect()
    }

    /// Where in the block a move belongs, if it does.
    #[inline]
    pub(super) fn offset(&self, game: &Game, state: &State, sites: &SiteOrder, head: &Head) -> Option<usize> {
        if head.kind != self.kind || !(head.decision || head.kind == MoveKind::Pass) {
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
            Detail::Word(_, None) => 0,
            Detail::Word(_, Some(range)) => nth(range, head.number_said()?)?,
        } as usize;
        let from = || sites.of_site(head.from_type, head.from);
        Some(match &self.place {
            Place::Nowhere => detail,
            Place::From => detail * sites.len() + from()?,
            Place::FromAndTo => {
                (detail * sites.len() + from()?) * sites.len() + sites.of_site(head.to_type, head.to)?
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
        let block = Block { name: name.into(), kind, detail, place };
        if !self.all.contains(&block) {
            self.all.push(block);
        }
    }

    fn last_component(&self) -> i32 {
        self.game.equipment.components.len() as i32 - 1
    }

    fn for_pieces(&mut self) {
        let (rules, component) = (self.rules, Detail::Number(1..=self.last_component()));
        let proposals: Vec<_> = self.game.proposals().collect();
        let of_kind = |kind| proposals.iter().filter(move |proposal| proposal.head.kind == kind);
        let offers = |kind| of_kind(kind).next().is_some();
        if offers(MoveKind::Move) {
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
            let place = if has_target { Place::FromAndTo } else { Place::From };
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
        let mut targets: Vec<_> = rules.calls("move Play").flat_map(targets_of).map(|slot| slot as i32).collect();
        targets.sort_unstable();
        targets.dedup();
        if !targets.is_empty() {
            self.add("play", MoveKind::Play, Detail::Number(0..=last), Place::To(targets));
        }
        if rules.has_call("move Pick") {
            self.add("pick card", MoveKind::Pick, Detail::Card(1..=last), Place::Nowhere);
            self.add("pick site", MoveKind::Pick, Detail::Ignored, Place::From);
        }
        if rules.has_call("move Draw") {
            self.add("draw", MoveKind::Draw, Detail::Ignored, Place::From);
        }
    }

    fn for_words(&mut self) {
        let rules = self.rules;
        let mut sayings: Vec<_> = rules.calls("move Say").map(|call| (call, range(call, 3))).collect();
        // A block without numbers takes every move with its word, so it comes after those with numbers.
        sayings.sort_by_key(|(_, numbers)| numbers.is_none());
        for (call, numbers) in sayings {
            strings(call, 2).for_each(|word| self.add_word("say", MoveKind::Say, word, numbers.clone()));
        }
        if rules.has_call("betting") {
            for word in ["Fold", "Check", "Call", "Bet", "Raise"] {
                self.add_word("say", MoveKind::Say, word, None);
            }
        }
        for (name, words, kind) in
            [("propose", "move Propose", MoveKind::Propose), ("vote", "move Vote", MoveKind::Vote)]
        {
            rules.calls(words).flat_map(|call| strings(call, 2)).for_each(|word| self.add_word(name, kind, word, None));
        }
        for stakes in rules.calls("move Bet").filter_map(|call| range(call, 3)) {
            self.add("bet", MoveKind::Bet, Detail::Number(stakes), Place::Nowhere);
        }
    }

    fn add_word(&mut self, verb: &str, kind: MoveKind, word: &str, numbers: Option<RangeInclusive<i32>>) {
        if let Some(symbol) = self.game.symbols.iter().position(|symbol| &**symbol == word) {
            self.add(&format!("{verb} {word}"), kind, Detail::Word(symbol as i32, numbers), Place::Nowhere);
        }
    }
}
