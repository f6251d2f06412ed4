//! Tracks, and how far along them pieces are when a track passes a site more than once.

use std::sync::OnceLock;

use ludii_engine::ir::Table;
use ludii_engine::site_set::BEYOND_ANY_BOARD;

use crate::eval::prelude::*;

const LONGEST_TABULATED: usize = 256;

pub(crate) struct Track {
    pub(crate) name: Arc<str>,
    /// The player whose track it is, or 0.
    pub(crate) owner: i32,
    pub(crate) looped: bool,
    /// The sites in order. `End` may close them.
    pub(crate) sites: Vec<i32>,
    /// For each place, how often its site was repeated in the description, which marks the loops of Surakarta.
    pub(crate) bumps: Vec<u32>,
    /// The places of each site, from `End` upwards.
    places: Vec<SmallVec<[u32; 2]>>,
    /// [`Self::sites`], and the first of each of [`Self::places`], for lowered rules.
    site_table: Arc<Table>,
    first_places: Arc<Table>,
    /// For each place, the next one of the same site.
    later_places: Arc<Table>,
    /// For each place, the sites before it.
    beginnings: OnceLock<Arc<Table>>,
    /// How many pieces of each component are at each place. Only games with a track that crosses itself count them.
    pub(crate) tally: Option<Var>,
}

impl Track {
    /// The highest site that has a place, or a negative number.
    pub(crate) fn last_site(&self) -> i32 {
        self.places.len() as i32 + END - 1
    }

    /// The memory that the track takes, and so a bound on that of a table with an entry for each of its sites or places.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.places[..]) + 8 * self.sites.len()
    }

    pub(crate) fn new(name: Arc<str>, owner: i32, looped: bool, written: &[i32]) -> Self {
        let runs = || written.chunk_by(|site, next| site == next);
        let sites: Vec<i32> = runs().map(|run| run[0]).collect();
        let mut places = Vec::<SmallVec<[u32; 2]>>::new();
        for (place, &site) in (0..).zip(&sites).filter(|(_, site)| (END..BEYOND_ANY_BOARD as i32).contains(site)) {
            let index = (site - END) as usize;
            places.resize_with(places.len().max(index + 1), SmallVec::new);
            places[index].push(place);
        }
        let length = sites.len() as i32;
        let first_places = places.iter().map(|places| places.first().map_or(length, |&place| place as i32));
        let mut later_places = vec![length; sites.len()];
        for pair in places.iter().flat_map(|places| places.windows(2)) {
            later_places[pair[0] as usize] = pair[1] as i32;
        }
        Self {
            later_places: int_table(later_places, length),
            site_table: int_table(sites.iter().copied(), OFF),
            first_places: int_table(first_places, length),
            name,
            owner,
            looped,
            sites,
            bumps: runs().map(|run| run.len() as u32 - 1).collect(),
            places,
            beginnings: OnceLock::new(),
            tally: None,
        }
    }

    /// The indices at which the track passes a site, in rising order.
    #[inline]
    pub(crate) fn places_of(&self, site: i32) -> &[u32] {
        self.places.get(site.wrapping_sub(END) as usize).map_or(&[], |places| places)
    }

    /// The first place of a site, or the number of places if it has none.
    pub(crate) fn lower_place_of(&self, c: &Code, site: Value) -> Value {
        c.lookup(&self.first_places, c.sub(site, END))
    }

    /// Like [`Self::lower_place_of`], for the first place at which a component is counted. Any will do for 0.
    pub(crate) fn lower_tallied_place(&self, c: &Code, tally: Var, site: Value, what: Value) -> Value {
        let (length, found) = (self.sites.len() as i32, c.local(self.lower_place_of(c, site)));
        let counters = c.game.equipment.components.len() * self.sites.len();
        c.repeat(c.place(), |exit| {
            let place = c.get(found);
            let count = c.variable_at(tally, counters, c.add(c.mul(what, length), place), 0);
            c.leave_if(c.or(c.or(c.gt(count, 0), c.eq(what, 0)), c.eq(place, length)), exit);
            c.set(found, c.lookup(&self.later_places, place));
        });
        c.get(found)
    }

    /// The sites from `from`, or from the start for `Off`, up to `to` or once around, if the track is short and plain.
    pub(crate) fn lower_stretch(&self, c: &Code, from: Value, to: Value) -> Option<Value> {
        let len = self.sites.len();
        (len <= LONGEST_TABULATED && self.places.iter().all(|places| places.len() <= 1)).then_some(())?;
        let table =
            self.beginnings.get_or_init(|| set_table((0..=len).map(|end| self.sites[..end].iter().copied().collect())));
        let (start, end) = (c.select(c.eq(from, OFF), 0, self.lower_place_of(c, from)), self.lower_place_of(c, to));
        // A stretch that never comes to `to` ends where it began, and one that never begins is empty.
        let end = c.select(c.eq(end, len as i32), start, c.add(end, 1));
        let between = c.xor(c.lookup(table, start), c.lookup(table, end));
        let sites = c.select(c.lt(start, end), between, c.without(c.lookup(table, len as i32), between));
        Some(c.select(c.eq(start, len as i32), c.empty(), sites))
    }

    /// The site at a place, or `Off`.
    pub(crate) fn lower_site_at(&self, c: &Code, place: Value) -> Value {
        c.lookup(&self.site_table, place)
    }

    /// The place after `place`, if there is one.
    #[inline]
    pub(crate) fn after(&self, place: usize) -> Option<usize> {
        if place + 1 < self.sites.len() { Some(place + 1) } else { self.looped.then_some(0) }
    }

    pub(crate) fn crosses_itself(&self) -> bool {
        self.places.iter().any(|places| places.len() > 1) && self.bumps.iter().all(|&bumps| bumps == 0)
    }

    /// The variable that counts the pieces of a component at a place, where they are counted.
    pub(crate) fn tally_at(&self, what: u16, place: u32) -> Option<Var> {
        Some(self.tally?.nth(usize::from(what) * self.sites.len() + place as usize))
    }
}

impl Ctx<'_> {
    /// The ticks of fuel for looking at every place that a site has on the tracks.
    fn cost_of_tally(&self, slot: Slot) -> usize {
        self.equipment().tracks.iter().map(|track| 1 + track.places_of(slot.0 as i32).len()).sum()
    }

    #[inline]
    pub(crate) fn tallies_tracks(&self) -> bool {
        self.equipment().tracks.first().is_some_and(|track| track.tally.is_some())
    }

    fn tally(&mut self, track: &Track, what: u16, place: Option<&u32>, amount: i32) {
        if let Some(var) = place.and_then(|&place| track.tally_at(what, place)) {
            self.state.add(var, amount);
        }
    }

    /// Counts new pieces at the first place of their site.
    #[inline(always)]
    pub(crate) fn tally_arrival(&mut self, slot: Slot, what: u16, count: i32) {
        if self.tallies_tracks() {
            self.tally_arrival_on_tracks(slot, what, count);
        }
    }

    fn tally_arrival_on_tracks(&mut self, slot: Slot, what: u16, count: i32) {
        if self.spend(self.cost_of_tally(slot)) {
            for track in &self.equipment().tracks {
                self.tally(track, what, track.places_of(slot.0 as i32).first(), count);
            }
        }
    }

    /// Takes a removed piece off every place of its site.
    #[inline]
    pub(crate) fn tally_removal(&mut self, slot: Slot, what: u16) {
        if self.tallies_tracks() && self.spend(self.cost_of_tally(slot)) {
            for track in &self.equipment().tracks {
                track.places_of(slot.0 as i32).iter().for_each(|place| self.tally(track, what, Some(place), -1));
            }
        }
    }

    #[inline]
    pub(crate) fn tally_move(&mut self, from: Slot, to: Slot, what: u16, count: i32) {
        if self.tallies_tracks() && self.spend(self.cost_of_tally(from) + self.cost_of_tally(to)) {
            self.equipment().tracks.iter().for_each(|track| self.tally_move_on(track, from, to, what, count));
        }
    }

    /// Pieces leave the first place of `from` that has any, for the next place of `to` or else its first.
    fn tally_move_on(&mut self, track: &Track, from: Slot, to: Slot, what: u16, count: i32) {
        let (origins, targets) = (track.places_of(from.0 as i32), track.places_of(to.0 as i32));
        if origins.is_empty() {
            return self.tally(track, what, targets.first(), 1);
        }
        let is_held = |place: &&u32| track.tally_at(what, **place).is_some_and(|var| self.state.get(var) > 0);
        if let Some(origin) = origins.iter().find(is_held) {
            self.tally(track, what, Some(origin), -count);
            self.tally(track, what, targets.iter().find(|&target| target > origin).or(targets.first()), count);
        }
    }
}
