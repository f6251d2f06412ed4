//! Sows the seeds of a hole along a track, as in mancala games.

use crate::equipment::track::Track;
use crate::eval::moves::Generator;
use crate::eval::output::Actions;
use crate::play::move_list::Listed;
use crate::prelude::*;

/// After this many holes in a row have been skipped, the next one is sown regardless.
const MAX_SKIPS: u32 = 10_000;

ludemes!(
    /// Takes the seeds of a hole, by default `(last To)`, and drops them one by one into the holes that follow on a track.
    ///
    /// The track is the first, or the one with a name, or the one of `owner:` whose name contains it. `count:` is how
    /// many seeds are sown and `numPerHole:` how many each hole gets. `origin:True` begins with the hole itself, and
    /// `includeSelf:False` passes it on later laps. `skipIf:` and `sowEffect:` see each hole as `(to)`, the seeds in hand
    /// as `(value)`, and the board as it was before the sowing.
    ///
    /// `if:` and `apply:` see the board after the sowing, with `(to)` at the last hole. They are tried again at the hole
    /// before while `backtracking:` holds at both, or at the hole after while `forward:` does.
    #[ludeme("sow", example = r#"(sow "Track1" if:(is Occupied (to)) apply:(moveAgain))"#)]
    fn sow(
        b: &mut Builder,
        site_type: Option<SiteType>,
        start: Option<Int>,
        #[named] count: Option<Int>,
        #[named] num_per_hole: Option<Int>,
        track: Option<Text>,
        #[named] owner: Option<Int>,
        #[named] r#if: Option<Bool>,
        #[named] sow_effect: Option<Moves>,
        #[named] apply: Option<Moves>,
        #[named] include_self: Option<bool>,
        #[named] origin: Option<Bool>,
        #[named] skip_if: Option<Bool>,
        #[named] backtracking: Option<Bool>,
        #[named] forward: Option<Bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        b.game.traits.counting = true;
        let spread = match (backtracking, forward) {
            (Some(_), Some(_)) => return b.fail("`sow` takes `backtracking:` or `forward:`, not both"),
            (Some(condition), None) => Spread::Backward(condition),
            (None, Some(condition)) => Spread::Forward(condition),
            (None, None) => Spread::Nowhere,
        };
        let sow = Sow {
            space: b.space(site_type),
            routes: routes(b, track.as_ref())?,
            owner: owner.filter(|_| track.is_some()),
            start: start.unwrap_or_else(|| b.last_to()),
            count,
            per_hole: num_per_hole.unwrap_or_else(|| b.constant(1)),
            each_hole: sow_effect,
            include_self: include_self.unwrap_or(true),
            origin,
            skip: skip_if,
            capture: apply.map(|effect| Capture { condition: r#if, effect, spread }),
            span: b.span(),
        };
        Ok(b.generator(then, sow))
    }
);

struct Sow {
    space: Space,
    routes: Vec<Route>,
    owner: Option<Int>,
    start: Int,
    count: Option<Int>,
    per_hole: Int,
    each_hole: Option<Moves>,
    include_self: bool,
    origin: Option<Bool>,
    skip: Option<Bool>,
    capture: Option<Capture>,
    span: Span,
}

/// A track that a sowing may follow.
struct Route {
    track: usize,
    owner: i32,
    /// Whether it is taken when no owner is given.
    is_default: bool,
    /// For each site, the first place at which the track passes it.
    first_places: Vec<Option<u32>>,
}

struct Capture {
    condition: Option<Bool>,
    effect: Moves,
    spread: Spread,
}

/// Where captures go on after the last hole, and on what condition.
enum Spread {
    Nowhere,
    Backward(Bool),
    Forward(Bool),
}

/// A place on a track, or none after either end of an open one.
#[derive(Clone, Copy)]
struct Hole<'a> {
    track: &'a Track,
    place: Option<usize>,
}

impl Hole<'_> {
    #[inline]
    fn site(self) -> i32 {
        self.place.map_or(OFF, |place| self.track.sites[place])
    }

    #[inline]
    fn next(self) -> Self {
        Self { place: self.place.and_then(|place| self.track.after(place)), ..self }
    }

    #[inline]
    fn previous(self) -> Self {
        let last = self.track.looped.then(|| self.track.sites.len().saturating_sub(1));
        Self { place: self.place.and_then(|place| place.checked_sub(1).or(last)), ..self }
    }
}

/// The tracks whose names contain `name`.
fn routes(b: &Builder, name: Option<&Text>) -> Built<Vec<Route>> {
    let tracks = &b.equipment().tracks;
    let route = |(index, track): (usize, &Track)| Route {
        track: index,
        owner: track.owner,
        is_default: name.is_none_or(|name| name.text == track.name),
        first_places: (0..=track.last_site()).map(|site| track.places_of(site).first().copied()).collect(),
    };
    let named = tracks.iter().enumerate().filter(|(_, track)| name.is_none_or(|name| track.name.contains(&**name)));
    b.afford(named.clone().map(|(_, track)| track.bytes()).sum())?;
    let routes: Vec<_> = named.map(route).collect();
    match name {
        Some(name) if routes.is_empty() => Err(b.unknown("track", name, tracks.iter().map(|track| &*track.name))),
        None if routes.is_empty() => b.fail("`sow` needs a board with a track"),
        _ => Ok(routes),
    }
}

impl Generator for Sow {
    fn generate(&self, ctx: &mut Ctx) {
        ctx.scoped(|ctx| self.emit(ctx));
    }

    fn perform(&self, ctx: &mut Ctx) -> bool {
        if self.each_hole.is_none() {
            let first_action = ctx.list.actions.len();
            ctx.scoped(|ctx| self.sow_at_once(ctx));
            ctx.perform_run(first_action as u32, ctx.list.actions.len() as u32);
            ctx.list.actions.truncate(first_action);
        }
        self.each_hole.is_none()
    }
}

impl Sow {
    /// The site to sow from, its place on the track, and the number of seeds.
    #[inline]
    fn begin<'a>(&self, ctx: &mut Ctx<'a>) -> Option<(i32, Hole<'a>, i32)> {
        let start = self.start.eval(ctx);
        let seeds = match &self.count {
            Some(count) => count.eval(ctx),
            None => ctx.piece(self.space, start).count.into(),
        };
        Some((start, self.first_hole(ctx, start)?, seeds))
    }

    /// Sows the seeds for good, and adds the actions of the captures.
    fn sow_at_once(&self, ctx: &mut Ctx) {
        let Some((start, first, seeds)) = self.begin(ctx) else { return };
        let last = self.scatter_plainly(ctx, start, first, seeds).or_else(|| {
            let first_action = ctx.list.actions.len();
            let last = self.scatter(ctx, start, first, seeds);
            if last.is_some() {
                ctx.perform_run(first_action as u32, ctx.list.actions.len() as u32);
            }
            ctx.list.actions.truncate(first_action);
            last
        });
        if let (Some(capture), Some(last)) = (&self.capture, last) {
            capture.reap(ctx, start, last);
        }
    }

    /// Sows like seeds that bear no marks, one to a hole, straight onto the piles. For any others it changes nothing.
    #[inline]
    fn scatter_plainly<'a>(&self, ctx: &mut Ctx, start: i32, mut hole: Hole<'a>, seeds: i32) -> Option<Hole<'a>> {
        let (from, game) = (self.space.slot(start)?, ctx.game);
        let (source, traits) = (ctx.state.pieces.top(from), &game.traits);
        let is_plain = self.origin.is_none()
            && self.per_hole.constant() == Some(1)
            && !self.skip.as_ref().is_some_and(|skip| skip.reads.any_of(Reads::CHANCE))
            && !(traits.stacking || traits.has_large_pieces || game.cards.exist() || ctx.tallies_tracks())
            && game.stores.trail_sites.is_none()
            && source.what != 0
            && (1..=i32::from(source.count)).contains(&seeds);
        let is_unmarked = |piece: Piece| (piece.state, piece.rotation, piece.value, piece.hidden) == (0, 0, 0, 0);
        if !is_plain || !is_unmarked(source) {
            return None;
        }
        let mut holes = SmallVec::<[Slot; 32]>::new();
        for countdown in (1..=seeds).rev() {
            ctx.bound[Binding::Value] = countdown;
            hole = self.next_hole(ctx, start, hole)?;
            holes.push(self.space.slot(hole.site()).filter(|&to| to != from && is_unmarked(ctx.state.pieces.top(to)))?);
        }
        let (left, seed) = (source.count - seeds as u16, ctx.new_piece(source.what));
        ctx.state.put(from, if left == 0 { Piece::NONE } else { Piece { count: left, ..source } });
        for &to in &holes {
            match ctx.state.pieces.top(to) {
                pile if pile.what == seed.what && pile.count > 0 => {
                    let count = ctx.pile_size(i32::from(pile.count) + 1);
                    ctx.state.recount(to, count);
                }
                _ => ctx.state.put(to, seed),
            }
        }
        if game.stores.trail.is_some() {
            ctx.trace_action(Action::move_top(from, holes[holes.len() - 1]));
        }
        Some(hole)
    }

    fn emit(&self, ctx: &mut Ctx) {
        let Some((start, first, seeds)) = self.begin(ctx) else { return };
        let (mark, first_action) = (ctx.mark(), ctx.list.actions.len());
        let Some(last) = self.scatter(ctx, start, first, seeds) else {
            return ctx.list.actions.truncate(first_action);
        };
        if let Some(capture) = self.capture.as_ref().filter(|_| ctx.wants_actions()) {
            ctx.supposing(|ctx| {
                (first_action..ctx.list.actions.len()).for_each(|index| ctx.perform_action(ctx.list.actions[index]));
                capture.reap(ctx, start, last);
            });
        }
        ctx.emit(Head::EFFECT, mark);
    }

    /// Where `start` is on the track, or `None` if the owner has no such track.
    #[inline]
    fn first_hole<'a>(&self, ctx: &mut Ctx<'a>, start: i32) -> Option<Hole<'a>> {
        let owner = self.owner.as_ref().map_or(OFF, |owner| owner.eval(ctx));
        ctx.spend(self.routes.len());
        let route =
            self.routes.iter().find(|route| if owner == OFF { route.is_default } else { route.owner == owner })?;
        let place = route.first_places.get(start as usize).copied().flatten();
        Some(Hole { track: &ctx.equipment().tracks[route.track], place: place.map(|place| place as usize) })
    }

    /// Adds the actions that sow the seeds, and gives the last hole. There is no move if they have nowhere to go.
    fn scatter<'a>(&self, ctx: &mut Ctx, start: i32, mut hole: Hole<'a>, seeds: i32) -> Option<Hole<'a>> {
        let mut in_hand = seeds;
        if ctx.with(Binding::From, start, |ctx| ctx.affirms(&self.origin)) {
            let portion = self.per_hole.eval(ctx);
            ctx.with(Binding::From, start, |ctx| self.drop_seeds(ctx, start, start, portion, &mut in_hand))?;
            ctx.bound[Binding::To] = start;
        }
        // `(value)` counts down by holes, not by seeds.
        for countdown in (1..=seeds).rev() {
            if in_hand <= 0 {
                break;
            }
            ctx.bound[Binding::Value] = countdown;
            hole = self.next_hole(ctx, start, hole)?;
            let portion = self.per_hole.eval(ctx);
            self.drop_seeds(ctx, start, hole.site(), portion, &mut in_hand)?;
        }
        Some(hole)
    }

    /// The next hole that gets seeds. It becomes `(to)`, except that Ludii leaves `(to)` on a first hole that is passed.
    #[inline]
    fn next_hole<'a>(&self, ctx: &mut Ctx, start: i32, mut hole: Hole<'a>) -> Option<Hole<'a>> {
        hole.place?;
        for _ in 0..=MAX_SKIPS {
            hole = hole.next();
            ctx.bound[Binding::To] = hole.site();
            if !(ctx.burn(1, self.span) && hole.place.is_some() && ctx.affirms(&self.skip)) {
                break;
            }
        }
        (!ctx.has_failed()).then(|| if !self.include_self && hole.site() == start { hole.next() } else { hole })
    }

    #[inline]
    fn drop_seeds(&self, ctx: &mut Ctx, start: i32, site: i32, portion: i32, in_hand: &mut i32) -> Option<()> {
        let (Some(from), Some(to)) = (self.space.slot(start), self.space.slot(site)) else {
            ctx.fail(self.span, format!("the seeds of site {start} are sown past the end of the track"));
            return None;
        };
        if let Some(effect) = &self.each_hole {
            ctx.splice_without_consequences(effect);
        }
        let dropped = portion.min(*in_hand).max(0);
        ctx.charge(dropped as usize * size_of::<Action>(), &self.span).then_some(())?;
        *in_hand -= dropped;
        (0..dropped).for_each(|_| ctx.act(Action::move_top(from, to)));
        if dropped > 0 {
            keep_marks(ctx, from, to);
        }
        Some(())
    }
}

/// A hole keeps its own state, rotation and value, where a piece that moves would bring those of the hole it left.
#[inline]
fn keep_marks(ctx: &mut Ctx, from: Slot, to: Slot) {
    let (source, target) = (ctx.state.pieces.top(from), ctx.state.pieces.top(to));
    for field in [Field::State, Field::Rotation, Field::Value] {
        if field.of(source) != field.of(target) && !ctx.state.pieces.is_stacking() {
            ctx.act(Action::Mark { slot: to, level: None, field, value: field.of(target) });
        }
    }
}

impl Capture {
    /// Adds the actions of the captures. Each reads the board as the sowing left it, without the earlier captures.
    fn reap(&self, ctx: &mut Ctx, start: i32, mut hole: Hole) {
        for _ in 0..hole.track.sites.len() {
            if !ctx.burn(1, self.effect.span) || !ctx.allows(&self.condition) {
                return;
            }
            ctx.bound[Binding::From] = start;
            self.add_actions(ctx);
            let (goes_on, onward) = match &self.spread {
                Spread::Nowhere => return,
                Spread::Backward(condition) => (condition, Some(hole.previous()).filter(|hole| hole.site() != start)),
                Spread::Forward(condition) => (condition, Some(hole.next()).filter(|hole| hole.place.is_some())),
            };
            let Some(onward) = onward.filter(|_| goes_on.eval(ctx)) else { return };
            (hole, ctx.bound[Binding::To]) = (onward, onward.site());
            if !goes_on.eval(ctx) {
                return;
            }
        }
    }

    fn add_actions(&self, ctx: &mut Ctx) {
        let (moves, mut actions) = (ctx.collect(&self.effect), Actions::new());
        moves.indices().for_each(|index| work_out(ctx, ctx.list.moves[index], &mut actions));
        ctx.discard(moves);
        ctx.list.actions.extend_from_slice(&actions);
    }
}

/// Appends the actions of a move, and those that its consequences would have if it were played by itself.
fn work_out(ctx: &mut Ctx, listed: Listed, actions: &mut Actions) {
    let before = actions.len();
    ctx.flatten(listed, actions);
    if actions[before..].iter().any(|action| matches!(action, Action::Then(_))) {
        actions.truncate(before);
        ctx.supposing(|ctx| {
            ctx.game.stores.pending.into_iter().for_each(|pending| ctx.state.clear(pending));
            ctx.scoped(|ctx| ctx.perform_noting(listed, true, actions));
        });
    }
}
