//! Ludii's own way to hide things: site by site, for one player and one aspect of a piece at a time.

use crate::cards::blind::Reach;
use crate::game::StartRule;
use crate::hidden::log::Spot;
use crate::hidden::mask::Aspect;
use crate::prelude::*;
use crate::state::turn::Players;

ludemes!(
    /// Hides some aspects of the pieces on some sites from players, or shows them again with `False`.
    ///
    /// Without an aspect it hides the whole site, even whether it is empty. What is hidden of a piece travels with it.
    #[ludeme("set Hidden", example = "(set Hidden What at:(last To) to:Next)")]
    fn set_hidden(
        b: &mut Builder,
        aspects: Option<OneOrMany<Aspect>>,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        sites: Option<Region>,
        #[named] level: Option<Int>,
        hidden: Option<Bool>,
        #[named] to: Who,
        then: Option<Then>,
    ) -> Built<Moves> {
        let mut reads = at.iter().map(|at| at.reads).chain(sites.iter().map(|sites| sites.reads));
        let follows_play = reads.any(|reads| !reads.without(Reads::MOVER | Reads::NEXT).is_empty());
        let may_hide = hidden.as_ref().and_then(Bool::constant) != Some(false);
        b.game.masks.look_empty |= aspects.is_none() && follows_play && may_hide;
        let sites = b.one_of(at.map(Sites::One), sites.map(Sites::Many), "`at:` and a region")?;
        let aspects = aspects.map_or_else(|| vec![None], |aspects| aspects.0.into_iter().map(Some).collect());
        let shifts = aspects.into_iter().map(|aspect| b.mask_shift(aspect)).collect::<Built<Vec<_>>>()?;
        b.game.masks.are_set = true;
        let operations = [false, true].map(|hide| {
            b.operation(move |ctx, [slot, level, bits]| ctx.mask(Slot(slot as u32), level, bits as u32, hide))
        });
        let (space, reach, shows_faces) = (b.space(site_type), Reach::of(&level), shifts.contains(&0));
        (b.game.cards.may_unsort_hands, b.game.cards.may_hide_own) = (true, true);
        Ok(b.effect(then, move |c| {
            let (sites, players) = (sites.lower(c), to.lower_members(c));
            let (level, hides) = (c.int_or(&level, 0), c.to_int(c.allows(&hidden)));
            let bits = shifts.iter().fold(0.into(), |bits, shift| c.or(bits, c.mul(players, 1 << shift)));
            c.each_of(sites, |site| {
                c.when(c.exists(space, site), || {
                    c.when(c.and(shows_faces, c.eq(hides, 0)), || c.reach(c.slot(space, site), level, reach));
                    c.act([c.slot(space, site), level, bits, hides], move |[slot, level, bits, hides]| {
                        Action::Custom(operations[hides as usize], [slot, level, bits])
                    });
                });
            });
        }))
    }

    /// Hides some aspects of the pieces on some sites before the first move, as the effect `set Hidden` does.
    #[ludeme("set Hidden", example = "(set Hidden {What Who} (sites Empty) to:P2)")]
    fn start_hidden(
        b: &mut Builder,
        aspects: Option<OneOrMany<Aspect>>,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        sites: Option<Region>,
        #[named] level: Option<Int>,
        hidden: Option<Bool>,
        #[named] to: Who,
    ) -> Built<StartRule> {
        let effect = set_hidden(b, aspects, site_type, at, sites, level, hidden, to, None)?;
        Ok(super::sequence::start_rule(vec![effect]))
    }

    /// Whether an aspect of a piece, or without one the whole site, is hidden from a player.
    ///
    /// A card that a player does not see has its `What` hidden from them.
    #[ludeme("is Hidden", example = "(is Hidden What at:0 to:Mover)")]
    fn is_hidden(
        b: &mut Builder,
        aspect: Option<Aspect>,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] level: Option<Int>,
        #[named] to: Who,
    ) -> Built<Bool> {
        let (shift, space) = (b.mask_shift(aspect)?, b.space(site_type));
        Ok(b.reading(move |c| {
            let operands = [at.lower(c), c.int_or(&level, 0), to.lower_members(c)];
            c.intrinsic("is_hidden", Effects::Reads, operands, move |ctx, [site, level, players]| {
                ctx.piece_at(space, site, level).hidden & (players as u32) << shift != 0
            })
        }))
    }

    /// The sites of the board where an aspect, or without one the whole site, is hidden from any of some players.
    #[ludeme("sites Hidden", example = "(sites Hidden What to:Mover)")]
    fn sites_hidden(
        b: &mut Builder,
        aspect: Option<Aspect>,
        site_type: Option<SiteType>,
        #[named] to: Who,
    ) -> Built<Region> {
        let (shift, space) = (b.mask_shift(aspect)?, b.space(site_type));
        Ok(b.reading(move |c| {
            c.intrinsic("hidden_sites", Effects::Reads, [to.lower_members(c)], move |ctx, [players]| {
                let sites = (0..space.len() as i32).take_while(|_| ctx.spend(1));
                sites
                    .filter(|&site| ctx.piece_at(space, site, 0).hidden & (players as u32) << shift != 0)
                    .collect::<SiteSet>()
            })
        }))
    }
);

impl Ctx<'_> {
    fn mask(&mut self, slot: Slot, level: i32, bits: u32, hide: bool) {
        let faces = Players(bits & self.game.everybody().0);
        if !hide && self.game.cards.kind(self.state.pieces.at(slot, level).what).is_some() {
            self.reveal(Spot::new(slot, level as usize), faces);
        }
        self.state.modify(slot, Some(level), |piece| {
            piece.hidden = if hide { piece.hidden | bits } else { piece.hidden & !bits }
        });
    }
}
