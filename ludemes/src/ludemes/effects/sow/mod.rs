//! Sows the seeds of a hole along a track, as in mancala games.

mod capture;
mod tracks;

use capture::{Capture, Spread, add_actions};
use ludii_engine::ir::Local;
use tracks::Tracks;

use crate::eval::moves::MovesForm;
use crate::prelude::*;

/// After this many holes in a row have been skipped, the next one is sown regardless.
const MAX_SKIPS: i32 = 10_000;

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
        let sow = Arc::new(Sow {
            space: b.space(site_type),
            tracks: Tracks::named(b, track.as_ref())?,
            owner: owner.filter(|_| track.is_some()),
            start: start.unwrap_or_else(|| b.last_to()),
            count,
            per_hole: num_per_hole.unwrap_or_else(|| b.constant(1)),
            each_hole: sow_effect,
            include_self: include_self.unwrap_or(true),
            origin,
            skip: skip_if,
            capture: apply.map(|effect| Capture { condition: r#if, effect, spread }),
        });
        let (listed, captures) = (Arc::clone(&sow), sow.capture.is_some());
        b.reads(Reads::BINDINGS);
        let note: Bool = b.reading(move |c| listed.lower(c, false));
        let sowing = b.generator(then, move |c| {
            if c.may_perform_at_once() && sow.each_hole.is_none() {
                return c.when(sow.lower(c, true), || c.emit(Head::EFFECT, || {}));
            }
            let note = note.clone();
            c.generate([], move |ctx, []| {
                let mark = ctx.mark();
                match if captures && ctx.wants_actions() {
                    ctx.look_ahead(|ctx| note.eval(ctx))
                } else {
                    note.eval(ctx)
                } {
                    true => ctx.emit(Head::EFFECT, mark),
                    false => ctx.list.actions.truncate(mark.0 as usize),
                }
            });
        });
        Ok(sowing.of_form(MovesForm::Single))
    }
);

struct Sow {
    space: Space,
    tracks: Tracks,
    owner: Option<Int>,
    start: Int,
    count: Option<Int>,
    per_hole: Int,
    each_hole: Option<Moves>,
    include_self: bool,
    origin: Option<Bool>,
    skip: Option<Bool>,
    capture: Option<Capture>,
}

/// Where the sower is, and the bindings that Ludii leaves set as it goes.
struct Sower {
    start: Value,
    place: Local,
    in_hand: Local,
    to: Local,
    value: Local,
    /// The holes that a rehearsal has skipped, if there is one.
    skipped: Option<Local>,
}

/// What becomes of the seeds on a walk along the track.
#[derive(Clone, Copy, PartialEq)]
enum Seeds {
    Sown,
    /// The actions that sow them are added to the arena.
    Noted,
    /// They stay. The walk only finds the holes to skip, while the board is as it was.
    Rehearsed,
}

impl Sower {
    fn bound<T>(&self, c: &Code, rule: impl FnOnce() -> T) -> T {
        c.with(Binding::To, c.get(self.to), || c.with(Binding::Value, c.get(self.value), rule))
    }
}

impl Sow {
    /// Tells whether there is a move. Its actions are made, or else they stay in the arena.
    ///
    /// Captures are worked out after the seeds are sown, which a caller who only wants the actions has to take back.
    fn lower(&self, c: &Code, is_made: bool) -> Value {
        let start = self.start.lower(c);
        let seeds =
            self.count.as_ref().map_or_else(|| c.field(Field::Count, self.space, start), |count| count.lower(c));
        let (len, place) = self.tracks.find(c, c.int_or(&self.owner, OFF), start);
        c.and_then(c.ne(len, OFF), || {
            let skipped = (is_made && c.inlines() && self.can_be_rehearsed()).then(|| c.local(c.empty()));
            let set_out = || {
                let [place, in_hand, to, value] =
                    [place, seeds, c.bound(Binding::To), c.bound(Binding::Value)].map(|initial| c.local(initial));
                Sower { start, place, in_hand, to, value, skipped }
            };
            if skipped.is_some() {
                self.scatter(c, &set_out(), seeds, Seeds::Rehearsed);
            }
            let (sower, is_immediate) = (set_out(), skipped.is_some() || is_made && !self.reads_board_while_sowing());
            let splices =
                is_made && self.capture.as_ref().is_none_or(|it| !it.effect.reads.any_of(Reads::CONSEQUENCES));
            let mark = || c.intrinsic("mark", Effects::Appends, [], |ctx, []| ctx.mark().0 as i32);
            let first = c.branch(is_immediate && splices, || OFF, mark);
            let has_move = self.scatter(c, &sower, seeds, if is_immediate { Seeds::Sown } else { Seeds::Noted });
            let perform_noted = |is_wanted| {
                c.intrinsic(
                    "perform_noted",
                    Effects::Writes,
                    [first, c.to_int(is_wanted)],
                    |ctx, [first, is_wanted]| {
                        if is_wanted != 0 {
                            ctx.perform_run(first as u32, ctx.mark().0);
                        }
                        ctx.list.actions.truncate(first as usize);
                    },
                );
            };
            if is_made && !is_immediate {
                perform_noted(has_move);
            }
            let Some(capture) = &self.capture else { return has_move };
            let sow_ahead = || {
                c.intrinsic("sow_ahead", Effects::Writes, [first], |ctx, [first]| {
                    ctx.wants_actions().then(|| ctx.perform_run(first as u32, ctx.mark().0)).is_some()
                })
            };
            c.when(c.and_then(has_move, || if is_made { true.into() } else { sow_ahead() }), || {
                let reap = |take: &dyn Fn()| capture.reap(c, (&self.tracks, len), &sower, take);
                if splices {
                    return c.perform_changes(|| reap(&|| c.splice(&capture.effect)));
                }
                reap(&|| _ = c.look_at_moves(("capture", Effects::Appends), c.only(&capture.effect), add_actions));
                if is_made {
                    perform_noted(true.into());
                }
            });
            has_move
        })
    }

    /// If not, each seed can be sown as soon as its hole is known.
    fn reads_board_while_sowing(&self) -> bool {
        self.per_hole.reads.any_of(Reads::STATE)
            || self.skip.as_ref().is_some_and(|skip| skip.reads.any_of(Reads::STATE))
    }

    /// Whether the board only tells which holes are skipped, and each hole gets one answer.
    fn can_be_rehearsed(&self) -> bool {
        let draws = self.origin.as_ref().is_some_and(|origin| origin.reads.any_of(Reads::CHANCE));
        let is_by_hole = |skip: &Bool| !skip.reads.any_of(Reads::CHANCE | Binding::Value);
        self.skip.as_ref().is_some_and(|skip| skip.reads.any_of(Reads::STATE) && is_by_hole(skip))
            && !(draws || self.per_hole.reads.any_of(Reads::STATE | Reads::CHANCE) || self.tracks.lead_off_the_board)
    }

    /// Walks along the track with the seeds. There is no move if they have nowhere to go.
    fn scatter(&self, c: &Code, sower: &Sower, seeds: Value, fate: Seeds) -> Value {
        let (start, has_move) = (sower.start, c.local(true));
        c.when(c.with(Binding::From, start, || c.affirms(&self.origin)), || {
            let portion = self.per_hole.lower(c);
            c.set(has_move, c.with(Binding::From, start, || self.drop_seeds(c, sower, [start, portion], fate)));
            c.set(sower.to, start);
        });
        // `(value)` counts down by holes, not by seeds.
        c.range(c.place(), 0, seeds, |holes, exit| {
            c.leave_if(c.or(c.not(c.get(has_move)), c.le(c.get(sower.in_hand), 0)), exit);
            c.set(sower.value, c.sub(seeds, holes));
            let is_dropped = c.and_then(c.ne(c.get(sower.place), OFF), || {
                let site = self.advance(c, sower, fate);
                sower.bound(c, || self.drop_seeds(c, sower, [site, self.per_hole.lower(c)], fate))
            });
            c.set(has_move, is_dropped);
        });
        c.get(has_move)
    }

    /// Goes to the next hole that gets seeds. It becomes `(to)`, except that Ludii leaves that on a first hole that is passed.
    fn advance(&self, c: &Code, sower: &Sower, fate: Seeds) -> Value {
        let step = || c.set(sower.place, c.lookup(&self.tracks.after, c.get(sower.place)));
        let site = || c.lookup(&self.tracks.sites, c.get(sower.place));
        let is_skipped = || match sower.skipped {
            Some(skipped) if fate == Seeds::Sown => c.contains(c.get(skipped), site()),
            skipped => {
                let is_skipped = sower.bound(c, || c.affirms(&self.skip));
                if let Some(skipped) = skipped {
                    c.set(skipped, c.or(c.get(skipped), c.select(is_skipped, c.single(site()), c.empty())));
                }
                is_skipped
            }
        };
        c.count_up(0.into(), self.skip.as_ref().map_or(0, |_| MAX_SKIPS).into(), |_| {
            step();
            c.set(sower.to, site());
            c.and_then(c.ne(c.get(sower.place), OFF), is_skipped)
        });
        c.when(c.without(c.eq(site(), sower.start), self.include_self), step);
        site()
    }

    /// Makes or adds the actions for one hole, and tells whether the sowing may go on.
    fn drop_seeds(&self, c: &Code, sower: &Sower, [site, portion]: [Value; 2], fate: Seeds) -> Value {
        let dropped = c.max(c.min(portion, c.get(sower.in_hand)), 0);
        c.set(sower.in_hand, c.sub(c.get(sower.in_hand), dropped));
        let goes_on = c.local(true);
        let call = || c.set(goes_on, self.drop_by_call(c, [sower.start, site, dropped], fate == Seeds::Sown));
        match fate {
            Seeds::Sown => c.sow_seed(self.space, [sower.start, site], c.eq(dropped, 1), call),
            Seeds::Noted => call(),
            Seeds::Rehearsed => {}
        }
        c.get(goes_on)
    }

    /// The operands are the two holes and the number of seeds.
    fn drop_by_call(&self, c: &Code, operands: [Value; 3], is_immediate: bool) -> Value {
        let (space, span, effect) = (self.space, c.span(), self.each_hole.clone());
        let effects = if is_immediate { Effects::Writes } else { Effects::Appends };
        let call = (effects, if effect.is_some() { Reads::BINDINGS } else { Reads::NOTHING });
        c.escape("drop_seeds", call, operands, move |ctx, [start, site, dropped]| {
            let (Some(from), Some(to)) = (space.slot(start), space.slot(site)) else {
                ctx.fail(span, format!("the seeds of site {start} are sown past the end of the track"));
                return false;
            };
            if let Some(effect) = effect.as_ref().filter(|_| ctx.wants_actions()) {
                let moves = ctx.collect(effect);
                ctx.splice_without_consequences(moves);
            }
            let is_paid = ctx.charge(dropped as usize * size_of::<Action>(), &span);
            if is_paid && dropped > 0 && is_immediate {
                sowing(ctx, [from, to], dropped, Ctx::perform_action);
            } else if is_paid && dropped > 0 {
                sowing(ctx, [from, to], dropped, Ctx::act);
            }
            is_paid
        })
    }
}

/// Hands `act` the actions that take some seeds to a hole.
///
/// The hole keeps its own state, rotation and value, where a piece that moves would bring those of the hole it left.
#[inline(always)]
fn sowing<'a>(ctx: &mut Ctx<'a>, [from, to]: [Slot; 2], seeds: i32, act: impl Fn(&mut Ctx<'a>, Action)) {
    let (source, target) = (ctx.state.pieces.top(from), ctx.state.pieces.top(to));
    (0..seeds).for_each(|_| act(ctx, Action::move_top(from, to)));
    for field in [Field::State, Field::Rotation, Field::Value] {
        if field.of(source) != field.of(target) && !ctx.state.pieces.is_stacking() {
            act(ctx, Action::Mark { slot: to, level: None, field, value: field.of(target) });
        }
    }
}
