//! The tracks of a sowing, as tables.

use ludii_engine::ir::Table;

use crate::equipment::track::Track;
use crate::prelude::*;

/// The tracks that a sowing may follow. Their places are numbered in one run, and `Off` lies past the ends of an open one.
pub(super) struct Tracks {
    routes: Vec<Route>,
    pub(super) sites: Arc<Table>,
    pub(super) after: Arc<Table>,
    pub(super) before: Arc<Table>,
    /// Whether some place has no site, or one that a set cannot hold.
    pub(super) lead_off_the_board: bool,
}

struct Route {
    owner: i32,
    /// Whether it is taken when no owner is given.
    is_default: bool,
    len: i32,
    /// For each site, the first place at which the track passes it.
    first_places: Arc<Table>,
}

impl Tracks {
    /// The tracks whose names contain `name`.
    pub(super) fn named(b: &Builder, name: Option<&Text>) -> Built<Self> {
        let tracks = &b.equipment().tracks;
        let named = tracks.iter().filter(|track| name.is_none_or(|name| track.name.contains(&**name)));
        b.afford(named.clone().map(Track::bytes).sum())?;
        let (mut routes, [mut sites, mut after, mut before]) = (Vec::new(), [const { Vec::new() }; 3]);
        for track in named {
            let (first, len) = (sites.len(), track.sites.len());
            let number = |place: Option<usize>| place.map_or(OFF, |place| (first + place) as i32);
            sites.extend_from_slice(&track.sites);
            after.extend((0..len).map(|place| number(track.after(place))));
            before.extend((0..len).map(|place| number(place.checked_sub(1).or(track.looped.then(|| len - 1)))));
            let first_place = |site| number(track.places_of(site).first().map(|&place| place as usize));
            routes.push(Route {
                owner: track.owner,
                is_default: name.is_none_or(|name| name.text == track.name),
                len: len as i32,
                first_places: int_table((0..=track.last_site()).map(first_place), OFF),
            });
        }
        let lead_off_the_board = sites.iter().any(|&site| site as usize >= b.equipment().site_count());
        let [sites, after, before] = [sites, after, before].map(|numbers| int_table(numbers, OFF));
        match name {
            Some(name) if routes.is_empty() => Err(b.unknown("track", name, tracks.iter().map(|track| &*track.name))),
            None if routes.is_empty() => b.fail("`sow` needs a board with a track"),
            _ => Ok(Self { routes, sites, after, before, lead_off_the_board }),
        }
    }

    /// The length of an owner's track, or `Off` if there is none, and the place of a site on it.
    pub(super) fn find(&self, c: &Code, owner: Value, site: Value) -> (Value, Value) {
        self.routes.iter().rev().fold((OFF.into(), OFF.into()), |(len, place), route| {
            let is_taken = c.select(c.eq(owner, OFF), route.is_default, c.eq(owner, route.owner));
            (c.select(is_taken, route.len, len), c.select(is_taken, c.lookup(&route.first_places, site), place))
        })
    }
}
