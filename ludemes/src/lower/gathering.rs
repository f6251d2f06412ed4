//! The sink that gathers the sites where moves start or end.

use ludii_engine::ir::Local;

use super::sink::Sink;
use crate::eval::prelude::*;
use crate::game::Game;

#[derive(Clone, Copy)]
pub(super) struct Gathering {
    sites: Local,
    takes_ends: bool,
}

impl Game {
    /// What each `(move …)` of the rules hands to [`Code::emit`]. Only their constants and their equalities mean anything.
    pub(crate) fn proposals(&self) -> impl Iterator<Item = Proposal> {
        self.decisions.iter().flat_map(|moves| {
            let c = Code::new(self, None);
            let gathering = Gathering { sites: c.local(c.empty()), takes_ends: false };
            c.with_sink(Sink::Gather(gathering), || moves.lower(&c));
            c.proposals.into_inner().into_iter().filter(|proposal| proposal.head.decision)
        })
    }
}

impl Code<'_> {
    /// The sites where some moves start, or where they end.
    pub(crate) fn sites_of_moves(&self, moves: &Moves, takes_ends: bool) -> Value {
        let (gathering, span) = (Gathering { sites: self.local(self.empty()), takes_ends }, moves.span);
        self.when(self.intrinsic("descend", Effects::Reads, [], move |ctx, []| ctx.descend(span)), || {
            // The changes of a move may draw too, and so have to be worked out.
            if moves.reads.any_of(Reads::CHANCE) {
                self.open_list(&[], Box::new(|| moves.lower(self)));
                self.gather_listed(gathering);
            } else {
                self.with_sink(Sink::Gather(gathering), || moves.lower(self));
            }
        });
        self.get(gathering.sites)
    }

    pub(super) fn gather_move(&self, gathering: Gathering, proposal: Proposal) {
        self.proposals.borrow_mut().push(proposal);
        self.add_sites(gathering, self.single(if gathering.takes_ends { proposal.to } else { proposal.from }));
    }

    /// Closes a list, and takes the sites of its moves.
    pub(super) fn gather_listed(&self, gathering: Gathering) {
        let sites = self.intrinsic("gather_listed", Effects::Appends, [], move |ctx, []| {
            let moves = ctx.close_list();
            let heads = ctx.list.moves[moves.indices()].iter().map(|listed| listed.head);
            let sites: SiteSet = heads.map(|head| if gathering.takes_ends { head.to } else { head.from }).collect();
            ctx.discard(moves);
            sites
        });
        self.add_sites(gathering, sites);
    }

    fn add_sites(&self, gathering: Gathering, sites: Value) {
        self.set(gathering.sites, self.or(self.get(gathering.sites), sites));
    }
}
