//! The parts of a game's appearance that never change.

use std::collections::BTreeMap;

use ludii_lang::Description;

use super::{Face, Graphics, Point, SiteId, TileShape};
use crate::equipment::track::Track;
use crate::equipment::{Component, Container, ContainerKind};
use crate::game::{Described, Game, calls};
use crate::prelude::*;

/// The board, the hands and the kinds of piece of a game. `y` rises towards the top of a drawing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layout {
    /// The type of site that the game is mainly played on.
    pub site_type: SiteType,
    /// The board's sites of that type, then those of any other type that the rules mention. Edges bring
    /// the vertices with them, since they are named after their ends.
    pub sites: Vec<BoardSite>,
    /// The ends of every line of the board, whether or not pieces may stand on it.
    pub edges: Vec<[Point; 2]>,
    /// Those of the lines that are arcs rather than straight.
    pub arcs: Vec<[Point; 2]>,
    /// The corners of every cell of the board, whether or not pieces may stand on it.
    pub cells: Vec<Vec<Point>>,
    /// Every vertex of the board, in the order of their numbers.
    pub vertices: Vec<Point>,
    /// Whether the game is played on a bare table, for which the board only stands.
    pub is_boardless: bool,
    /// The places beside the board. Dice are not among them.
    pub hands: Vec<Hand>,
    /// The tracks, with their sites in order.
    pub tracks: Vec<NamedSites>,
    /// The regions of the equipment, as far as they do not change in play.
    pub regions: Vec<NamedSites>,
    /// One piece of each kind for each owner. Dice are not among them.
    pub pieces: Vec<Face>,
    /// The shapes of the pieces that are tiles, by their [`Face::name`].
    pub tiles: BTreeMap<Arc<str>, TileShape>,
    /// The entries of the equipment's first map that lead from one site to another, as snakes and ladders do.
    pub links: Vec<[SiteId; 2]>,
    /// The most [counters](super::Observation::counters) that an observation can have.
    pub counters: usize,
    /// How the description would like to be drawn.
    pub graphics: Graphics,
}

/// A place on the board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardSite {
    /// What observations and choices call it.
    pub id: SiteId,
    /// Whether it is a cell, an edge or a vertex.
    pub site_type: SiteType,
    /// What players call it. See [`Game::site_label`].
    pub label: String,
    /// Where a piece stands.
    pub centre: Point,
    /// A cell's corners in order, an edge's ends, or a vertex itself.
    pub outline: Vec<Point>,
    /// Its colour's number in a colouring that gives neighbours different ones, as on a chessboard.
    pub shade: i32,
}

/// Sites beside the board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hand {
    /// The name of a zone for cards. A plain hand has none.
    pub name: Option<Arc<str>>,
    /// The player whose hand it is, unless it is shared.
    pub owner: Option<usize>,
    /// Its sites, in order.
    pub sites: Vec<SiteId>,
}

/// A track or a region.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedSites {
    /// Its name in the description.
    pub name: Arc<str>,
    /// The player whose it is, if it is anybody's.
    pub owner: Option<usize>,
    /// Its sites.
    pub sites: Vec<SiteId>,
}

impl Game {
    /// Works out the layout from the description that this game was compiled from.
    ///
    /// The description is compiled a second time for the regions that it names, so that nothing in the metadata can
    /// change the rules. Keep the result.
    pub fn layout(&self, description: &Description) -> Result<Layout, Vec<Diagnostic>> {
        let rules = self.series.as_ref().map_or(&description.game, |series| &series.0[0].description);
        self.shown().lay_out(rules, description)
    }

    fn lay_out(&self, rules: &ludii_lang::Node, description: &Description) -> Result<Layout, Vec<Diagnostic>> {
        let mut builder = Self::unwritten(self.span).map(Builder::new).map_err(|error| vec![*error])?;
        let Described = builder.compile_checked(rules).map_err(|error| vec![*error])?;
        let (equipment, board) = (&self.equipment, &self.equipment.board);
        let line = |edge| self.outline(SiteType::Edge, edge).try_into().ok();
        let tile = |piece: &Component| Some((piece.name.clone(), self.tile_shape(piece.tile.as_ref()?)?));
        let hands = equipment
            .containers
            .iter()
            .filter(|container| matches!(container.kind, ContainerKind::Hand | ContainerKind::Zone));
        let all = |site_type| 0..board.count(site_type) as u32;
        let pieces = (0..).zip(&equipment.components).skip(1).filter(|(_, component)| component.faces.is_empty());
        let is_used = |site_type| equipment.spaces().any(|space| space.site_type == site_type);
        let ends = (is_used(SiteType::Edge) && !is_used(SiteType::Vertex)).then(|| equipment.space(SiteType::Vertex));
        let mut layout = Layout {
            site_type: equipment.default_type,
            sites: equipment.spaces().chain(ends).flat_map(|space| self.board_sites(space)).collect(),
            edges: all(SiteType::Edge).filter_map(line).collect(),
            arcs: all(SiteType::Edge).filter(|&edge| board.is_curved(edge)).filter_map(line).collect(),
            cells: all(SiteType::Cell).map(|cell| self.outline(SiteType::Cell, cell)).collect(),
            vertices: all(SiteType::Vertex).map(|vertex| board.centre(SiteType::Vertex, vertex)).collect(),
            is_boardless: calls(rules, "boardless"),
            hands: hands.map(|hand| self.hand(hand)).collect(),
            tracks: equipment.tracks.iter().map(|track| self.track(track)).collect(),
            regions: (0..builder.regions.len()).map(|index| self.region(&mut builder, index)).collect(),
            pieces: pieces.map(|(what, kind)| self.face_of(Piece { what, who: kind.owner, ..Piece::NONE })).collect(),
            tiles: equipment.components.iter().filter_map(tile).collect(),
            links: self.links(),
            counters: self.cards.counters.len(),
            graphics: Graphics::default(),
        };
        layout.graphics = Graphics::read(self, &layout, &mut builder, description.metadata.as_ref());
        builder.at(self.span, |builder| builder.afford(0)).map_err(|error| vec![*error])?;
        Ok(layout)
    }

    fn board_sites(&self, space: Space) -> impl Iterator<Item = BoardSite> {
        let (board, site_type) = (&self.equipment.board, space.site_type);
        (0..space.len() as u32).map(move |site| {
            let id = SiteId(space.board_slot(site));
            let (centre, shade) = (board.centre(site_type, site), board.phase(site_type, site));
            BoardSite {
                id,
                site_type,
                label: self.site_label(id),
                centre,
                outline: self.outline(site_type, site),
                shade,
            }
        })
    }

    fn links(&self) -> Vec<[SiteId; 2]> {
        let entries = self.equipment.maps.iter().take(1).flat_map(|map| &map.entries).filter(|(from, to)| from != to);
        let mut links: Vec<_> =
            entries.filter_map(|(&from, &to)| self.site_ids(None, [from, to].into_iter()).try_into().ok()).collect();
        links.sort_unstable();
        links
    }

    pub(super) fn outline(&self, site_type: SiteType, site: u32) -> Vec<Point> {
        let board = &self.equipment.board;
        let corners = board.incident(site_type, site, SiteType::Vertex);
        corners.iter().map(|&corner| board.centre(SiteType::Vertex, corner)).collect()
    }

    fn hand(&self, hand: &Container) -> Hand {
        let name = (hand.kind == ContainerKind::Zone).then(|| hand.name.clone());
        Hand { name, owner: self.as_player(hand.owner.into()), sites: self.site_ids(None, hand.sites.clone()) }
    }

    fn track(&self, track: &Track) -> NamedSites {
        let sites = self.site_ids(None, track.sites.iter().copied());
        NamedSites { name: track.name.clone(), owner: self.as_player(track.owner), sites }
    }

    fn region(&self, builder: &mut Builder, index: usize) -> NamedSites {
        let (parts, declared) = (builder.declared_region(index).unwrap_or_default(), &builder.regions[index]);
        let sites = self.site_ids(
            None,
            parts
                .iter()
                .filter_map(Region::fixed)
                .take_while(|sites| builder.spend(4 * sites.len()))
                .flat_map(SiteSet::iter),
        );
        NamedSites { name: declared.name.clone(), owner: self.as_player(declared.owner), sites }
    }

    /// The sites that exist among some numbers, of a type or of the default one.
    pub(super) fn site_ids(&self, site_type: Option<SiteType>, numbers: impl Iterator<Item = i32>) -> Vec<SiteId> {
        let space = self.equipment.space(site_type.unwrap_or(self.equipment.default_type));
        numbers.filter_map(|number| space.slot(number)).map(SiteId).collect()
    }
}
