//! Places along tracks.

use crate::equipment::track::Track;
use crate::prelude::*;

ludemes!(
    /// The site some steps along a track from a site, by default from `(from)` on the mover's track.
    ///
    /// It is `End` for an exact exit, and `Off` beyond that. A name picks the tracks whose names contain it.
    #[ludeme("trackSite Move", example = "(trackSite Move from:0 steps:3)")]
    fn track_move(
        b: &mut Builder,
        #[named] from: Option<Int>,
        track: Option<Either<Who, Text>>,
        #[named] steps: Int,
    ) -> Built<Int> {
        let (choice, space) = (TrackChoice::to_travel(b, track, true)?, b.space(None));
        let from = from.unwrap_or_else(|| b.bound(Binding::From));
        Ok(b.pure(move |c| {
            let (player, from, steps) = (choice.player.lower(c), from.lower(c), c.max(steps.lower(c), 0));
            choice.number(c, player, |_, track| {
                let (place, length) = (place_of(c, track, space, from, player), track.sites.len() as i32);
                // On a loop, a piece that is not on the track counts from its first site.
                match track.looped {
                    true => site_on_ring(c, track, c.add(place, c.rem(steps, length))),
                    false => track.lower_site_at(c, c.add(place, steps)),
                }
            })
        }))
    }

    /// The first site of a track for which a condition on `(to)` holds, or `Off`.
    ///
    /// The search starts at `from:` if that is given, and goes on from the track's start when it reaches the end.
    #[ludeme("trackSite FirstSite", example = r#"(trackSite FirstSite Mover "Track" from:2 if:True)"#)]
    fn track_first(
        b: &mut Builder,
        owner: Option<Who>,
        name: Option<Text>,
        #[named] from: Option<Int>,
        #[named] r#if: Option<Bool>,
    ) -> Built<Int> {
        let choice = TrackChoice::to_inspect(b, owner, name)?;
        Ok(b.pure(move |c| {
            let (player, from) = (choice.player.lower(c), c.int_or(&from, OFF));
            choice.number(c, player, |_, track| {
                let (length, found) = (track.sites.len() as i32, c.local(OFF));
                let start = c.select(c.eq(from, OFF), 0, track.lower_place_of(c, from));
                c.when(c.lt(start, length), || {
                    c.count_up(start, c.add(start, length - 1), |place| {
                        let site = site_on_ring(c, track, place);
                        let is_wanted = c.with(Binding::To, site, || c.allows(&r#if));
                        c.when(is_wanted, || c.set(found, site));
                        c.not(is_wanted)
                    });
                });
                c.get(found)
            })
        }))
    }

    /// The last site of a track, which is `End` for one that leads off the board.
    #[ludeme("trackSite EndSite", example = "(trackSite EndSite Mover)")]
    fn track_end(b: &mut Builder, owner: Option<Who>, name: Option<Text>) -> Built<Int> {
        let choice = TrackChoice::to_inspect(b, owner, name)?;
        Ok(b.pure(move |c| {
            choice.number(c, choice.player.lower(c), |_, track| track.sites.last().copied().unwrap_or(OFF).into())
        }))
    }

    /// The number of steps along a track, by default the mover's, from one site to another, or `Off`.
    #[ludeme("count StepsOnTrack", example = "(count StepsOnTrack Mover 0 5)")]
    fn count_steps_on_track(b: &mut Builder, track: Option<Either<Who, Text>>, from: Int, to: Int) -> Built<Int> {
        let (choice, space) = (TrackChoice::to_travel(b, track, false)?, b.space(None));
        Ok(b.pure(move |c| {
            let (player, from, to) = (choice.player.lower(c), from.lower(c), to.lower(c));
            choice.number(c, player, |index, track| {
                let start = place_of(c, track, space, from, player);
                c.intrinsic("steps_on_track", Effects::Pure, [start, to], move |ctx, [start, to]| {
                    let track = &ctx.equipment().tracks[index];
                    ctx.spend(track.sites.len() / 2);
                    let (before, onwards) = track.sites.split_at(track.sites.len().min(start as usize));
                    let wrapped = if follows_tally(track) { &[] } else { before };
                    onwards.iter().chain(wrapped).position(|&site| site == to).map_or(OFF, |steps| steps as i32)
                })
            })
        }))
    }
);

/// The track that a ludeme means, for each player that it may be asked about.
pub(crate) struct TrackChoice {
    player: Int,
    /// Indices of tracks. The last entry is for numbers that are no owner.
    by_player: Vec<Option<usize>>,
}

impl TrackChoice {
    fn new(
        b: &mut Builder,
        player: Int,
        name: Option<&Text>,
        choose: impl Fn(&[Track], i32) -> Option<usize>,
    ) -> Built<Self> {
        let tracks = &b.equipment().tracks;
        if let Some(name) = name.filter(|name| tracks.iter().all(|track| !track.name.contains(&*name.text))) {
            let unknown = b.unknown("track", name, tracks.iter().map(|track| &*track.name));
            b.tolerate(*unknown, "as in Ludii, a track without that name is used, if there is one");
        }
        let tracks = &b.equipment().tracks;
        Ok(Self { player, by_player: (0..=b.players() as i32 + 2).map(|player| choose(tracks, player)).collect() })
    }

    /// The player's track of that name, anybody's if `borrows`, the player's first, or the first without an owner.
    fn to_travel(b: &mut Builder, given: Option<Either<Who, Text>>, borrows: bool) -> Built<Self> {
        b.afford(b.equipment().tracks.iter().map(|track| track.bytes() / 8).sum())?;
        if b.equipment().tracks.iter().any(|track| track.crosses_itself() || track.tally.is_some()) {
            b.reads(Reads::STATE);
        }
        let (player, name) = match given {
            Some(Either::First(who)) => (who.index, None),
            Some(Either::Second(name)) => (b.mover(), Some(name)),
            None => (b.mover(), None),
        };
        let is_named = |track: &Track| name.as_ref().is_some_and(|name| track.name.contains(&*name.text));
        Self::new(b, player, name.as_ref(), |tracks, player| {
            let own = tracks.iter().position(|track| is_named(track) && track.owner == player);
            own.or_else(|| tracks.iter().position(|track| borrows && is_named(track)))
                .or_else(|| tracks.iter().position(|track| track.owner == player))
                .or_else(|| tracks.iter().position(|track| track.owner == 0))
        })
    }

    /// The first track that fits the owner and the name, or else the board's first.
    fn to_inspect(b: &mut Builder, owner: Option<Who>, name: Option<Text>) -> Built<Self> {
        let owner = owner.map_or_else(|| b.constant(0), |who| who.index);
        Self::new(b, owner, name.as_ref(), |tracks, owner| {
            let fits = |track: &Track| match &name {
                Some(name) => track.name.contains(&*name.text) && (owner == 0 || track.owner == owner),
                None => track.owner == owner || track.owner == 0,
            };
            tracks.iter().position(fits).or((!tracks.is_empty()).then_some(0))
        })
    }

    /// The track with a name, or an owner's whose name contains it. Without a name it is the first.
    pub(crate) fn named(b: &mut Builder, name: Option<Text>, owner: Option<Role>) -> Built<Self> {
        let (owner, tracks) = (owner.filter(|_| name.is_some()), &b.equipment().tracks);
        let fits = |track: &Track| {
            name.as_ref()
                .is_none_or(|name| track.name == name.text || (owner.is_some() && track.name.contains(&**name)))
        };
        if !tracks.iter().any(fits) {
            return match &name {
                Some(name) => Err(b.unknown("track", name, tracks.iter().map(|track| &*track.name))),
                None => b.fail("the board has no track"),
            };
        }
        let player = b.player(owner.unwrap_or(Role::Neutral));
        Self::new(b, player, None, |tracks, player| {
            tracks.iter().position(|track| fits(track) && (owner.is_none() || track.owner == player))
        })
    }

    /// Lowers `case` for each track that may be the one, with its index. If there is none, nothing runs.
    pub(crate) fn lower(&self, c: &Code, case: impl Fn(usize, &Track)) {
        self.number(c, self.player.lower(c), |index, track| {
            case(index, track);
            OFF.into()
        });
    }

    /// What `case` gives for a player's track and its index, or `Off` if there is none.
    fn number(&self, c: &Code, player: Value, case: impl Fn(usize, &Track) -> Value) -> Value {
        let case = |index: usize| case(index, &c.game.equipment.tracks[index]);
        let indices: Vec<i32> = self.by_player.iter().map(|index| index.map_or(OFF, |index| index as i32)).collect();
        let others = indices[indices.len() - 1];
        let mut cases = match player.as_int() {
            Some(player) => vec![indices.get(player as usize).copied().unwrap_or(others)],
            None => indices.clone(),
        };
        cases.sort_unstable();
        cases.dedup();
        if let [only] = cases[..] {
            return usize::try_from(only).map_or(OFF.into(), case);
        }
        cases.retain(|&index| index != OFF);
        let (chosen, result) = (c.lookup(&int_table(indices, others), player), c.local(OFF));
        c.switch(chosen, &cases, &|nth| c.set(result, case(cases[nth] as usize)));
        c.get(result)
    }
}

/// The site at a place that is less than twice round a track.
fn site_on_ring(c: &Code, track: &Track, place: Value) -> Value {
    let length = track.sites.len() as i32;
    track.lower_site_at(c, c.select(c.lt(place, length), place, c.sub(place, length)))
}

/// Whether a site alone does not tell how far along the track a piece is.
fn follows_tally(track: &Track) -> bool {
    track.tally.is_some() && !track.looped
}

/// How far along a track a site is, or the player's lowest piece on it where the track passes sites twice.
///
/// It is the number of places for one that is not on the track.
fn place_of(c: &Code, track: &Track, space: Space, site: Value, player: Value) -> Value {
    let Some(tally) = track.tally.filter(|_| follows_tally(track)) else { return track.lower_place_of(c, site) };
    let lowest = || {
        c.intrinsic("lowest_piece", Effects::Reads, [site, player], move |ctx, [site, player]| {
            let stack = space.slot(site).map_or(&[][..], |slot| ctx.stack(slot));
            let piece = stack.iter().find(|piece| i32::from(piece.who) == player).or(stack.last());
            piece.map_or(0, |piece| i32::from(piece.what))
        })
    };
    let what = c.branch(c.le(c.height(space, site), 1), || c.field(Field::What, space, site), lowest);
    c.select(c.exists(space, site), track.lower_tallied_place(c, tally, site, what), track.sites.len() as i32)
}
