//! Boards and their tracks.

use ludii_board::{BoardError, Graph, Stores, track_sites};

use super::items::{Item, Stage};
use crate::equipment::Equipment;
use crate::equipment::track::Track;
use crate::ludemes::puzzles::grid::{self, Domain};
use crate::prelude::*;

class!(Track = "track");
keywords!(impl Stores = "storeType");

/// The tracks of a board, which are compiled once its sites exist.
pub(crate) type Tracks = Option<Later<OneOrMany<Track>>>;

ludemes!(
    /// The board. Pieces stand on its cells, unless `use:` names its vertices or edges.
    ///
    /// `largeStack:True` makes pieces stack. Stacks are not limited to 32 pieces with or without it.
    #[ludeme("board", example = "(board (square 8) use:Vertex)")]
    fn board(
        b: &mut Builder,
        graph: Later<Graph>,
        tracks: Tracks,
        values: Option<OneOrMany<Domain>>,
        #[named] r#use: Option<SiteType>,
        #[named] large_stack: Option<bool>,
    ) -> Built<Item> {
        let board = board_item(b, r#use.unwrap_or(SiteType::Cell), tracks, large_stack, move |b| graph.compile(b));
        Ok(board.and(b, Stage::Values, move |b| grid::install(b, &values.unwrap_or_default().0)))
    }

    /// Rows of holes, played on as vertices. By default a store at each end is the first and the last site.
    #[ludeme("mancalaBoard", example = r#"(mancalaBoard 2 6 store:None (track "Ring" "0,E,N,W" loop:True))"#)]
    fn mancala_board(
        b: &mut Builder,
        rows: i32,
        columns: i32,
        #[named] store: Option<Stores>,
        #[named] num_stores: Option<i32>,
        #[named] large_stack: Option<bool>,
        tracks: Tracks,
    ) -> Built<Item> {
        let graph = move |b: &mut Builder| {
            b.geometry(Graph::mancala(rows, columns, store.unwrap_or(Stores::Outer), num_stores.unwrap_or(2)))
        };
        Ok(board_item(b, SiteType::Vertex, tracks, large_stack, graph))
    }

    /// A path that pieces or seeds follow, as a list of sites or as a route.
    ///
    /// A route such as `"0,E,N2,W,End"` starts on a site and goes in each direction to the edge of the board, or for a
    /// number of steps. `End` is the place where pieces leave the board. A track may belong to a player.
    #[ludeme("track", example = r#"(track "Lap" "0,E,N,W" loop:True P1 directed:True)"#)]
    fn track(
        b: &mut Builder,
        name: Text,
        sites: Either<Vec<i32>, Text>,
        #[named] r#loop: Option<bool>,
        owner: Option<WhoOrInt>,
        #[named] _directed: Option<bool>,
    ) -> Built<Track> {
        let sites = match sites {
            Either::First(sites) => sites,
            Either::Second(route) => {
                b.at(route.span, |b| b.geometry(track_sites(b.board(), b.site_type(None), &route)))?
            }
        };
        if sites.is_empty() {
            return b.fail("a track needs at least one site");
        }
        let owner =
            owner.and_then(|owner| owner.0.index.constant()).filter(|owner| (1..=b.players() as i32).contains(owner));
        let track = Track::new(name.text, owner.unwrap_or(0), r#loop.unwrap_or(false), &sites);
        b.afford(track.bytes()).map(|()| track)
    }
);

impl Builder {
    /// Turns a fault of geometry into an error at the ludeme being compiled.
    pub(crate) fn geometry<T>(&self, result: Result<T, BoardError>) -> Built<T> {
        result.or_else(|error| self.fail(error.to_string()))
    }
}

/// The item for a board of any shape. `graph` finds the type that is played on in `Builder::site_type`.
pub(crate) fn board_item(
    b: &mut Builder,
    site_type: SiteType,
    tracks: Tracks,
    large_stack: Option<bool>,
    graph: impl FnOnce(&mut Builder) -> Built<Graph> + 'static,
) -> Item {
    b.game.traits.stacking |= large_stack == Some(true);
    let lay_board = move |b: &mut Builder| {
        b.game.equipment.default_type = site_type;
        let graph = graph(b)?;
        let board = b.geometry(Topology::new(graph, site_type))?;
        let board = if b.game.traits.layered { board.three_dimensional() } else { board };
        b.game.equipment = Equipment::new(board, site_type);
        if b.board().count(site_type) == 0 {
            return b.fail(format!("this board has no sites of the type `{site_type:?}` to play on"));
        }
        Ok(())
    };
    Item::new(b, Stage::Board, lay_board).and(b, Stage::Fittings, move |b| {
        let tracks = tracks.map(|tracks| tracks.compile(b)).transpose()?;
        lay_tracks(b, tracks.unwrap_or_default().0);
        Ok(())
    })
}

pub(crate) fn lay_tracks(b: &mut Builder, mut tracks: Vec<Track>) {
    if tracks.iter().any(Track::crosses_itself) {
        for (index, track) in tracks.iter_mut().enumerate() {
            let places = b.equipment().components.len() * track.sites.len();
            track.tally = Some(b.variables(&format!("track {index}"), places, 0));
        }
    }
    b.game.equipment.tracks.append(&mut tracks);
}
