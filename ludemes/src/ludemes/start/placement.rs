//! What the start rules that put pieces on sites have in common.

use crate::play::action::Marks;
use crate::prelude::*;

/// Sites as a start rule may give them: a site, a region, or a list of numbers or of coordinates.
pub(crate) type Written = Either<Sites, Either<Vec<Int>, Vec<Text>>>;

/// The sites of a start rule, in the order in which it visits them.
pub(super) struct Targets {
    space: Space,
    parts: Vec<Sites>,
    /// What is added to each number, where they count from the start of a container.
    offset: i32,
}

impl Targets {
    pub(super) fn new(
        b: &mut Builder,
        site_type: Option<SiteType>,
        sites: Option<Written>,
        coord: Option<Text>,
    ) -> Built<Self> {
        let coord = coord.map(|label| b.coordinate(site_type, &label)).transpose()?;
        let coord = coord.map(|site| Either::First(Sites::One(b.constant(site))));
        let parts = match b.one_of(sites, coord, "sites and `coord:`")? {
            Either::First(sites) => vec![sites],
            Either::Second(Either::First(numbers)) => numbers.into_iter().map(Sites::One).collect(),
            Either::Second(Either::Second(labels)) => {
                let site = |label| match b.coordinate(site_type, label) {
                    Ok(site) => Some(Sites::One(b.constant(site))),
                    Err(error) => {
                        b.tolerate(*error, "nothing is placed there");
                        None
                    }
                };
                labels.iter().filter_map(site).collect()
            }
        };
        Ok(Self { space: b.space(site_type), parts, offset: 0 })
    }

    pub(super) fn of(b: &mut Builder, site_type: Option<SiteType>, sites: Sites) -> Self {
        Self { space: b.space(site_type), parts: vec![sites], offset: 0 }
    }

    /// The same numbers, counted from `first`.
    pub(super) fn counted_from(self, first: i32) -> Self {
        Self { offset: first, ..self }
    }

    /// The sites, without any that is `Off`. One that does not exist is a fault.
    pub(super) fn spots(&self, ctx: &mut Ctx) -> Vec<Spot> {
        let mut spots = Vec::new();
        for part in &self.parts {
            let span = match part {
                Sites::One(site) => site.span,
                Sites::Many(region) => region.span,
            };
            part.each(ctx, |ctx, site| {
                spots.extend(Spot::new(ctx, self.space, site.saturating_add(self.offset), span))
            });
        }
        spots
    }
}

/// A site that exists.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) slot: Slot,
    pub(super) site: i32,
    site_type: SiteType,
}

impl Spot {
    /// The site with a number, or a fault at `span`.
    pub(super) fn new(ctx: &mut Ctx, space: Space, site: i32, span: Span) -> Option<Self> {
        let slot = space.slot(site);
        if slot.is_none() {
            ctx.fail(
                span,
                format!("site {site} is off the board: the sites are numbered from 0 to {}", space.last_site()),
            );
        }
        let site_type = if space.is_on_board(site) { space.site_type } else { SiteType::Cell };
        Some(Self { slot: slot?, site, site_type })
    }

    /// Makes a change here, which becomes the last move.
    pub(super) fn change(self, ctx: &mut Ctx, action: Action) {
        ctx.perform_action(action);
        self.record(ctx);
    }

    /// Makes a change that has taken place here the last move.
    pub(super) fn record(self, ctx: &mut Ctx) {
        ctx.state.turn.record_placement(Head::at(MoveKind::Add, false, self.site_type, self.site));
    }
}

/// How a start rule puts down its pieces.
pub(super) struct Placement {
    /// The state, the rotation and the value.
    marks: [Int; 3],
    span: Span,
}

impl Placement {
    pub(super) fn new(b: &Builder, state: Option<Int>, rotation: Option<Int>, value: Option<Int>) -> Self {
        Self { marks: [state, rotation, value].map(|mark| mark.unwrap_or_else(|| b.constant(OFF))), span: b.span() }
    }

    /// Works out the marks, which all the pieces that follow then share.
    pub(super) fn placer(&self, ctx: &mut Ctx) -> Placer {
        let [state, rotation, value] = self.marks.each_ref().map(|mark| mark.eval(ctx));
        Placer { marks: Marks::new(state, rotation, value), span: self.span }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Placer {
    marks: Marks,
    span: Span,
}

impl Placer {
    /// Puts down a pile of pieces.
    pub(super) fn pile(self, ctx: &mut Ctx, spot: Spot, what: u16, count: i32) {
        let count = checked_count(ctx, count, self.span);
        if ctx.burn(1, self.span) {
            spot.change(ctx, Action::Add { slot: spot.slot, what, count, marks: self.marks });
        }
    }

    /// Stacks pieces one by one.
    pub(super) fn stack(self, ctx: &mut Ctx, spot: Spot, what: u16, count: i32) {
        for _ in 0..checked_count(ctx, count, self.span) {
            if ctx.has_failed() {
                break;
            }
            self.pile(ctx, spot, what, 1);
        }
    }
}

/// A number of pieces, or a fault at `span` if no site can hold that many.
pub(super) fn checked_count(ctx: &mut Ctx, count: i32, span: Span) -> u16 {
    let most = crate::limits::MAX_PILE as i32;
    if !(0..=most).contains(&count) {
        ctx.fail(span, format!("cannot put {count} pieces on a site: it holds from 0 to {most}"));
        return 0;
    }
    count as u16
}
