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
        let tracks = &b.equipment().tracks;

        if matches!(choice.player.op, IntOp::Mover)
            && tracks.iter().all(|track| !track.crosses_itself() && track.tally.is_none())
        {
            b.afford(choice.by_player.iter().flatten().map(|&index| tracks[index].bytes() / 2).sum())?;
            let courses: Vec<_> =
                choice.by_player.iter().map(|index| Course::of(index.map(|index| &tracks[index]))).collect();
            return Ok(b.pure_int(move |ctx| {
                let Some(course) = courses.get(ctx.mover() as usize).filter(|course| !course.sites.is_empty()) else {
                    return OFF;
                };
                course.ahead(from.eval(ctx), steps.eval(ctx))
            }));
        }
        Ok(b.pure_int(move |ctx| {
            let Some((track, player)) = choice.eval(ctx) else { return OFF };
            let from = from.eval(ctx);
            let (place, steps) = (place_of(ctx, track, space, from, player), steps.eval(ctx).max(0) as usize);
            // On a loop, a piece that is not on the track counts from its first site.
            let place = place.unwrap_or(track.sites.len()) + steps;
            match track.sites.get(place) {
                Some(&site) => site,
                None if track.looped => place.checked_rem(track.sites.len()).map_or(OFF, |place| track.sites[place]),
                None => OFF,
            }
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
        let (choice, span) = (TrackChoice::to_inspect(b, owner, name)?, b.span());
        Ok(b.pure_int(move |ctx| {
            let Some((track, _)) = choice.eval(ctx) else { return OFF };
            let start = match from.as_ref().map_or(OFF, |from| from.eval(ctx)) {
                OFF => Some(&0),
                from => track.places_of(from).first(),
            };
            let Some((before, onwards)) = start.map(|&start| track.sites.split_at(start as usize)) else { return OFF };
            let is_wanted = |&site: &i32| ctx.burn(1, span) && ctx.with(Binding::To, site, |ctx| ctx.allows(&r#if));
            onwards.iter().chain(before).copied().find(is_wanted).unwrap_or(OFF)
        }))
    }

    /// The last site of a track, which is `End` for one that leads off the board.
    #[ludeme("trackSite EndSite", example = "(trackSite EndSite Mover)")]
    fn track_end(b: &mut Builder, owner: Option<Who>, name: Option<Text>) -> Built<Int> {
        let choice = TrackChoice::to_inspect(b, owner, name)?;
        Ok(b.pure_int(move |ctx| choice.eval(ctx).and_then(|(track, _)| track.sites.last().copied()).unwrap_or(OFF)))
    }

    /// The number of steps along a track, by default the mover's, from one site to another, or `Off`.
    #[ludeme("count StepsOnTrack", example = "(count StepsOnTrack Mover 0 5)")]
    fn count_steps_on_track(b: &mut Builder, track: Option<Either<Who, Text>>, from: Int, to: Int) -> Built<Int> {
        let (choice, space) = (TrackChoice::to_travel(b, track, false)?, b.space(None));
        Ok(b.pure_int(move |ctx| {
            let Some((track, player)) = choice.eval(ctx) else { return OFF };
            let (from, to) = (from.eval(ctx), to.eval(ctx));
            let start = place_of(ctx, track, space, from, player).unwrap_or(track.sites.len());
            ctx.spend(track.sites.len() / 2);
            let (before, onwards) = track.sites.split_at(start);
            let wrapped = if follows_tally(track) { &[] } else { before };
            onwards.iter().chain(wrapped).position(|&site| site == to).map_or(OFF, |steps| steps as i32)
        }))
    }
);

/// A track on which a site tells how far along a piece is.
#[derive(Default)]
struct Course {
    sites: Box<[i32]>,
    /// The first place of each site from `End` upwards, or the number of places.
    places: Box<[u32]>,
    looped: bool,
}

impl Course {
    fn of(track: Option<&Track>) -> Self {
        let Some(track) = track else { return Self::default() };
        let last = track.last_site();
        let place = |site| track.places_of(site).first().copied().unwrap_or(track.sites.len() as u32);
        Self { sites: track.sites[..].into(), places: (END..=last).map(place).collect(), looped: track.looped }
    }

    #[inline(always)]
    fn ahead(&self, site: i32, steps: i32) -> i32 {
        let place = self.places.get(site.wrapping_sub(END) as usize).map_or(self.sites.len(), |&place| place as usize);
        let place = place + steps.max(0) as usize;
        match self.sites.get(place) {
            Some(&site) => site,
            None if self.looped => self.sites[place % self.sites.len()],
            None => OFF,
        }
    }
}

/// The track that a ludeme means, for each player that it may be asked about.
struct TrackChoice {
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

    #[inline]
    fn eval<'a>(&self, ctx: &mut Ctx<'a>) -> Option<(&'a Track, i32)> {
        let player = self.player.eval(ctx);
        let index = self.by_player.get(player as usize).or(self.by_player.last())?;
        Some((&ctx.equipment().tracks[(*index)?], player))
    }
}

/// Whether a site alone does not tell how far along the track a piece is.
#[inline]
fn follows_tally(track: &Track) -> bool {
    track.tally.is_some() && !track.looped
}

/// How far along a track a site is, or the player's lowest piece on it where the track passes sites twice.
#[inline]
fn place_of(ctx: &Ctx, track: &Track, space: Space, site: i32, player: i32) -> Option<usize> {
    let mut places = track.places_of(site).iter();
    if !follows_tally(track) {
        return places.next().map(|&place| place as usize);
    }
    ctx.spend(places.len());
    let stack = ctx.stack(space.slot(site)?);
    let piece = stack.iter().find(|piece| i32::from(piece.who) == player).or(stack.last());
    let holds = |piece: &Piece, place| track.tally_at(piece.what, place).is_some_and(|var| ctx.state.get(var) > 0);
    places.find(|&&place| piece.is_none_or(|piece| holds(piece, place))).map(|&place| place as usize)
}
