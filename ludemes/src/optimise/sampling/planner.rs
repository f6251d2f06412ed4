//! Takes a rule apart into a scheme.

use std::ops::Range;

use super::outline::{Outline, Pieces};
use super::scheme::{Binds, Choices, Leaf, Node, Origins, Purpose, Scheme, Source, Switch, Within};
use crate::eval::moves::{Generator, MovesOp};
use crate::optimise::known::Known;
use crate::optimise::masking::Sieve;
use crate::prelude::*;
use crate::state::pieces::Row;

/// A rule with more numbered candidates than this for each origin is listed instead.
const MOST_NUMBERED: u32 = 1 << 12;

/// What lies around the rule that is being taken apart.
#[derive(Clone, Default)]
struct Setting {
    thens: Vec<Then>,
    guards: Vec<(usize, Bool)>,
    /// Whether the rule's moves are the only legal ones, and all legal.
    is_alone: bool,
    /// Whether the rule's moves are the only ones.
    is_whole: bool,
}

/// The loop around the rule that is being taken apart.
#[derive(Clone)]
struct Body {
    binds: Binds,
    /// The component on `(from)`.
    what: Option<u16>,
    within: Option<Box<Within>>,
    conditions: Vec<(Bool, bool)>,
}

impl Body {
    const NONE: Self = Self { binds: Binds::Nothing, what: None, within: None, conditions: Vec::new() };
}

struct Planner<'a> {
    known: Known<'a>,
    purpose: Purpose,
    leaves: Vec<Leaf>,
    /// Whether the plan has been cut short, because the game could not afford it.
    is_cut_short: bool,
}

impl Scheme {
    pub(super) fn new(known: Known, purpose: Purpose, moves: &Moves) -> Self {
        let (mut planner, meta) =
            (Planner { known, purpose, leaves: Vec::new(), is_cut_short: false }, &known.game.meta);
        let swap = meta.swap.as_ref().filter(|_| purpose == Purpose::Drawing);
        let is_alone = swap.is_none() && !known.game.restricts_moves();
        let is_whole = swap.is_none() && !meta.no_suicide && !meta.simultaneous;
        let mut root = planner.node(moves, &Setting { is_alone, is_whole, ..Setting::default() });
        if let Some(swap) = swap {
            let with_swap = [planner.node(moves, &Setting::default()), planner.listed(swap, &Setting::default())];
            root = Node::If(Box::new((Switch::OffersSwap, Node::All(with_swap.into()), root)));
        }
        if planner.is_cut_short {
            planner.leaves.clear();
            root = planner.listed(moves, &Setting::default());
            if let Some(swap) = swap {
                let offered = Node::If(Box::new((
                    Switch::OffersSwap,
                    planner.listed(swap, &Setting::default()),
                    Node::All([].into()),
                )));
                root = Node::All([root, offered].into());
            }
        }
        if purpose == Purpose::Drawing {
            planner.make_picks(&mut root);
        }
        Self { root, leaves: planner.leaves, words: known.words() }
    }

    /// The scheme of the pieces of a `forEach Piece`, if all of their moves are routes.
    pub(super) fn of_pieces(known: Known, groups: &[Pieces]) -> Option<Self> {
        let mut planner = Planner { known, purpose: Purpose::Narrowing, leaves: Vec::new(), is_cut_short: false };
        let root = planner.each_piece(groups, &Setting::default()).filter(|_| !planner.is_cut_short)?;
        Some(Self { root, leaves: planner.leaves, words: known.words() })
    }
}

impl Setting {
    fn inside(&self, moves: &Moves) -> Self {
        let mut setting = self.clone();
        setting.thens.extend(moves.then);
        setting
    }

    fn shared(self) -> Self {
        Self { is_alone: false, is_whole: false, ..self }
    }
}

impl Planner<'_> {
    /// Pays for planning some moves, whose leaves hold copies of what is around them and may hold tables of the board.
    fn affords(&mut self, moves: &Moves, conditions: &[(Bool, bool)], setting: &Setting) -> bool {
        const TICKS_PER_SITE: usize = 64;
        let game = self.known.game;
        let cost = || {
            let around =
                conditions.iter().map(|condition| &condition.0).chain(setting.guards.iter().map(|guard| &guard.1));
            let sites = if matches!(moves.op, MovesOp::Generator(_)) { 64 * self.known.words() } else { 0 };
            size_of::<Leaf>() + moves.bytes() + around.map(Bool::bytes).sum::<usize>() + TICKS_PER_SITE * sites
        };
        self.is_cut_short = self.is_cut_short || !game.affords(cost());
        !self.is_cut_short
    }

    fn node(&mut self, moves: &Moves, outer: &Setting) -> Node {
        if !self.affords(moves, &[], outer) {
            return Node::All([].into());
        }
        let (mut setting, first_leaf) = (outer.inside(moves), self.leaves.len());
        let node = match &moves.op {
            MovesOp::All(parts) if parts.len() == 1 => Some(self.node(&parts[0], &setting)),
            MovesOp::All(parts) => Some(Node::All(self.nodes(parts, &setting.shared()))),
            MovesOp::If(parts) => {
                let known = self.known;
                let mut branch = |moves: Option<&Moves>| match moves {
                    Some(moves) => self.node(moves, &setting),
                    None => Node::All(Box::default()),
                };
                Some(match known.truth(&parts.0) {
                    Some(true) => branch(Some(&parts.1)),
                    Some(false) => branch(parts.2.as_ref()),
                    None => {
                        let switch = Switch::Holds(parts.0.clone());
                        Node::If(Box::new((switch, branch(Some(&parts.1)), branch(parts.2.as_ref()))))
                    }
                })
            }
            MovesOp::Priority(parts) if self.only_asks(&setting) => Some(Node::All(self.nodes(parts, &setting))),
            MovesOp::Priority(parts) if setting.is_alone => Some(Node::Fallback(self.nodes(parts, &setting))),
            MovesOp::Priority(parts) => {
                Some(Node::Priority { outer: setting.guards.len(), parts: self.nodes(parts, &setting.shared()) })
            }
            MovesOp::Follow(parts)
                if self.purpose == Purpose::Drawing
                    && setting.is_whole
                    && self.known.game.may_roll_for_good(&parts[0]) =>
            {
                Some(Node::Roll(Box::new((parts[0].clone(), self.node(&parts[1], &setting), setting.thens.into()))))
            }
            _ if moves.reads.any_of(Reads::CHANCE) => None,
            MovesOp::Guarded(parts) => {
                setting.guards.push((setting.thens.len(), parts.1.clone()));
                Some(self.node(&parts.0, &setting.shared()))
            }
            MovesOp::Generator(generator) => self.generator(generator, moves, outer),
            _ => None,
        };
        node.unwrap_or_else(|| {
            self.leaves.truncate(first_leaf);
            match moves.width(self.known.game).filter(|&width| width <= MOST_NUMBERED && !self.only_asks(outer)) {
                Some(width) => {
                    let (choices, setting) = self.numbered(moves, width, outer);
                    self.alone(Origins::Once, choices, None, &setting)
                }
                None => self.listed(moves, outer),
            }
        })
    }

    fn nodes(&mut self, parts: &[Moves], setting: &Setting) -> Box<[Node]> {
        let mut nodes: Vec<_> = parts.iter().map(|part| self.node(part, setting)).collect();
        if nodes.iter().any(|node| matches!(node, Node::Certain)) {
            nodes = vec![Node::Certain];
        }
        nodes.into()
    }

    /// Whether any move at all settles the question, so that a plain generator can stop at its first.
    fn only_asks(&self, setting: &Setting) -> bool {
        self.purpose == Purpose::Asking && setting.guards.is_empty() && !self.known.game.restricts_moves()
    }

    /// The choices of a rule that has a width, and what lies around those.
    fn numbered(&self, moves: &Moves, width: u32, outer: &Setting) -> (Choices, Setting) {
        let choices = match &moves.op {
            MovesOp::Generator(generator) if width == 1 => Choices::Single(Arc::clone(generator)),
            _ => Choices::Numbered(Moves { then: None, ..moves.clone() }, width),
        };
        (choices, outer.inside(moves))
    }

    /// What the origins of a loop have yet to be tested for, if their sieve lets too many pass.
    fn unsure(&self, origins: &Origins) -> Option<Box<Within>> {
        let Origins::Sites(Source { region, sieve: Some(sieve) }) = origins else { return None };
        let is_exact = |region| self.known.region_sieve(region).is_some_and(|sieve| sieve.is_exact);
        (!sieve.is_exact).then(|| match &region.op {
            RegionOp::Filter(parts) if is_exact(&parts.0) => Box::new(Within::Filter(parts.1.clone())),
            _ => Box::new(Within::Region(region.clone())),
        })
    }

    /// Turns the loops that are drawn from on their own into picks, where they can be.
    fn make_picks(&self, node: &mut Node) {
        match node {
            Node::If(parts) => [&mut parts.1, &mut parts.2].into_iter().for_each(|branch| self.make_picks(branch)),
            Node::Fallback(parts) => parts.iter_mut().for_each(|part| self.make_picks(part)),
            Node::Roll(parts) => self.make_picks(&mut parts.1),
            Node::Loop(origins, leaves) if let [leaf] = &self.leaves[leaves.clone()] => {
                let is_one_each =
                    matches!(leaf.choices, Choices::Single(_) | Choices::Numbered(_, 1) | Choices::AtSites(_, 1));
                let sieve = match origins {
                    _ if !is_one_each || !leaf.preconditions.is_empty() => return,
                    Origins::Once => return *node = Node::Only(leaves.start),
                    Origins::Tops(sieve) | Origins::Sites(Source { sieve: Some(sieve), .. }) => sieve.clone(),
                    _ => return,
                };
                *node = Node::Pick(leaf.able.clone().into_iter().fold(sieve, Sieve::and), leaves.start);
            }
            _ => {}
        }
    }

    fn listed(&mut self, moves: &Moves, setting: &Setting) -> Node {
        self.alone(Origins::Once, Choices::Listed(moves.clone()), None, setting)
    }

    /// A loop of one leaf, whose generator sets the bindings itself.
    fn alone(&mut self, origins: Origins, choices: Choices, able: Option<Sieve>, setting: &Setting) -> Node {
        let first = self.leaves.len();
        self.push(choices, &Body { within: self.unsure(&origins), ..Body::NONE }, setting);
        self.leaves[first].able = able.filter(|sieve| !sieve.is_everything());
        self.note_if_sure(first);
        Node::Loop(origins, first..first + 1)
    }

    fn generator(&mut self, generator: &Arc<dyn Generator>, moves: &Moves, outer: &Setting) -> Option<Node> {
        let (setting, own) = (&outer.inside(moves).shared(), Arc::clone(generator));
        Some(match generator.outline(self.known, None)? {
            Outline::EachPiece { groups, unless_past } => {
                let pieces = self.each_piece(&groups, setting)?;
                let Some(space) = unless_past else { return Some(pieces) };
                Node::If(Box::new((Switch::HasPiecesPast(space), self.listed(moves, outer), pieces)))
            }
            Outline::EachSite(region, moves) => {
                let origins = Origins::Sites(self.source(region));
                let body = Body { binds: Binds::Site, within: self.unsure(&origins), ..Body::NONE };
                Node::Loop(origins, self.body(moves, &body, setting)?)
            }
            Outline::Sites { region, test, choices } if choices <= MOST_NUMBERED => {
                self.alone(Origins::Sites(self.source(region)), Choices::AtSites(own, choices), Some(test), setting)
            }
            Outline::Pairs { from, to, test } if !self.only_asks(setting) => {
                let origins = match from {
                    Sites::One(_) => Origins::Once,
                    Sites::Many(region) => Origins::Sites(self.exact_source(region)),
                };
                self.alone(origins, Choices::Targets { generator: own, to: self.exact_source(to), test }, None, setting)
            }
            Outline::Routes { from, routes } => {
                self.alone(Origins::One(from.clone()), Choices::Routes(own, routes), None, setting)
            }
            Outline::Counted if !self.only_asks(setting) => {
                self.alone(Origins::Once, Choices::Counted(own), None, setting)
            }
            Outline::Certain if self.only_asks(setting) => Node::Certain,
            Outline::Sites { .. } | Outline::Pairs { .. } | Outline::Counted | Outline::Certain => return None,
        })
    }

    /// Marks the loop of the leaves from `first` on, if it has a move whenever one of their routes is open.
    fn note_if_sure(&mut self, first: usize) {
        let is_sure = |leaf: &Leaf| {
            let is_bare =
                leaf.preconditions.is_empty() && leaf.able.is_none() && leaf.gates.is_empty() && leaf.guards.is_empty();
            is_bare
                && matches!(&leaf.choices, Choices::Routes(generator, routes) if routes.are_sure() && generator.trusts_sieves())
        };
        let is_sure_loop = self.leaves[first..].iter().all(is_sure);
        self.leaves[first..].iter_mut().take(1).for_each(|leaf| leaf.begins_sure_loop = is_sure_loop);
    }

    fn source(&self, region: &Region) -> Source {
        Source { region: region.clone(), sieve: self.known.region_sieve(region) }
    }

    fn exact_source(&self, region: &Region) -> Source {
        Source { region: region.clone(), sieve: self.known.region_sieve(region).filter(|sieve| sieve.is_exact) }
    }

    fn each_piece(&mut self, groups: &[Pieces], setting: &Setting) -> Option<Node> {
        let players = self.known.game.players;
        let mut loops = Vec::new();
        for &Pieces { space, among, what, owner, digs, moves } in groups {
            let origins = if digs {
                Origins::Levels { space, among: among.clone(), what }
            } else {
                let topped = Sieve::of_row(Row::topped_by(space, players, what));
                // A pile that `(set Count …)` has made is of a component, and yet has no owner.
                let tops = match owner.map(|owner| (owner, Sieve::of_row(Row::owned_by(space, owner)))) {
                    Some((owner, owned)) if self.known.components_of(owner) == 1 => owned,
                    Some((_, owned)) => topped.and(owned),
                    None => topped,
                };
                Origins::Tops(tops.and(Sieve::of_sites(among)))
            };
            let body = Body { binds: Binds::Piece(space), what: (!digs).then_some(what), ..Body::NONE };
            loops.push(Node::Loop(origins, self.body(moves, &body, setting)?));
        }
        Some(if loops.len() == 1 { loops.remove(0) } else { Node::All(loops.into()) })
    }

    /// Adds the leaves of the moves in a loop, or fails if it is better to leave the loop to its generator.
    fn body(&mut self, moves: &Moves, body: &Body, setting: &Setting) -> Option<Range<usize>> {
        let first = self.leaves.len();
        if moves.reads.any_of(Reads::CHANCE) {
            return None;
        }
        self.part(moves, body, setting);
        let rank =
            |leaf: &Leaf| if let Choices::Routes(_, routes) = &leaf.choices { Some(routes.rank()) } else { None };
        self.leaves[first..].sort_by_key(|leaf| rank(leaf).unwrap_or(u8::MAX));
        self.note_if_sure(first);
        let are_routes = self.leaves[first..].iter().all(|leaf| rank(leaf).is_some());
        (are_routes || !(self.purpose == Purpose::Narrowing || self.only_asks(setting)))
            .then_some(first..self.leaves.len())
    }

    /// Adds the leaves of a part of a loop's moves, and tells whether any of them has an outline.
    fn part(&mut self, moves: &Moves, body: &Body, outer: &Setting) -> bool {
        if !self.affords(moves, &body.conditions, outer) {
            return false;
        }
        let (setting, first) = (&outer.inside(moves), self.leaves.len());
        let is_outlined = match &moves.op {
            MovesOp::All(parts) => {
                // Parts are kept apart even so, since one that has to be listed would take the others along.
                return parts.iter().filter(|part| self.part(part, body, setting)).count() > 0;
            }
            MovesOp::If(parts) => {
                let branches = [(Some(&parts.1), true), (parts.2.as_ref(), false)];
                let outlined = branches.into_iter().filter(|&(branch, holds)| {
                    let mut body = body.clone();
                    body.conditions.push((parts.0.clone(), holds));
                    branch.is_some_and(|branch| self.part(branch, &body, setting))
                });
                outlined.count() > 0
            }
            MovesOp::Generator(generator) => {
                let own = Arc::clone(generator);
                let choices = match generator.outline(self.known, body.what) {
                    Some(Outline::Routes { from, routes }) if body.binds.sets(from, routes.space) => {
                        Some(Choices::Routes(own, routes))
                    }
                    Some(Outline::Pairs { from: Sites::One(_), to, test }) => {
                        Some(Choices::Targets { generator: own, to: self.exact_source(to), test })
                    }
                    _ => None,
                };
                choices.map(|choices| self.push(choices, body, setting)).is_some()
            }
            _ => false,
        };
        if !is_outlined {
            self.leaves.truncate(first);
            let (choices, setting) = match moves.width(self.known.game).filter(|&width| width <= MOST_NUMBERED) {
                Some(width) => self.numbered(moves, width, outer),
                None => (Choices::Listed(moves.clone()), outer.clone()),
            };
            self.push(choices, body, &setting);
        }
        is_outlined
    }

    fn push(&mut self, choices: Choices, body: &Body, setting: &Setting) {
        let free = body.conditions.iter().take_while(|(condition, _)| !condition.reads.any_of(Reads::BINDINGS));
        let (preconditions, others) = body.conditions.split_at(free.count());
        let (mut able, mut gates) = (Sieve::everything(), Vec::new());
        for (condition, holds) in others {
            let meeting = match body.binds {
                Binds::Piece(space) => self.known.sieve(Some(condition), Binding::From, space),
                _ => Sieve::unknown(),
            };
            let sieve = if *holds { meeting } else { meeting.complement() };
            gates.extend((!sieve.is_exact).then(|| (condition.clone(), *holds)));
            able = able.and(sieve);
        }
        let is_certain = gates.is_empty()
            && body.within.is_none()
            && matches!(&choices, Choices::Routes(generator, routes) if routes.are_certain() && generator.trusts_sieves());
        self.leaves.push(Leaf {
            choices,
            binds: body.binds,
            preconditions: preconditions.into(),
            able: Some(able).filter(|able| !able.is_everything()),
            within: body.within.clone(),
            gates: gates.into(),
            thens: setting.thens[..].into(),
            guards: setting.guards[..].into(),
            is_certain,
            begins_sure_loop: false,
            is_direct: setting.guards.is_empty() && self.known.game.may_play_at_once(),
        });
    }
}

impl Binds {
    /// Whether `site`, a site of `space`, is the loop's origin.
    fn sets(self, site: &Int, space: Space) -> bool {
        match self {
            Self::Nothing => false,
            Self::Piece(own) => own == space && site.is(Binding::From),
            Self::Site => site.is(Binding::Site) || site.is(Binding::To),
        }
    }
}
