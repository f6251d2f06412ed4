//! Draws positions as SVG.
//!
//! A [`Scene`] is made once for a game. It draws observations and never states, so a picture cannot show what its
//! viewer may not see.

use std::collections::BTreeMap;
use std::fmt::Write;

use ludii_lang::Node;
use ludii_ludemes::Game;
use ludii_ludemes::view::{Colour, Layout, Observation, SiteId, Viewer};

/// All that never changes in a game's pictures.
#[derive(Clone, Debug)]
pub struct Scene {
    layout: Layout,
    places: BTreeMap<SiteId, (String, [f64; 2])>,
}

impl Scene {
    /// Prepares the pictures of a game from [`Game::layout`] and the description's `(metadata …)`.
    pub fn new(game: &Game, layout: Layout, _metadata: Option<&Node>) -> Self {
        let board = layout.sites.iter().map(|site| (site.id, [site.centre.x * 100.0, site.centre.y * -100.0]));
        let hands = (1..).zip(&layout.hands).flat_map(|(row, hand)| {
            (0..).zip(&hand.sites).map(move |(column, &id)| (id, [f64::from(column * 100), f64::from(row * 100)]))
        });
        let places = board.chain(hands).map(|(id, centre)| (id, (game.site_key(id), centre))).collect();
        Self { layout, places }
    }

    /// A whole `<svg>` element for playing on, without the dice. Each hit area (`.site`) and each piece or card
    /// (`.piece`) has a `data-site`, which is its [`Game::site_key`]. Pieces also have a `data-level`.
    pub fn render(&self, seen: &Observation, viewer: Viewer) -> String {
        self.render_named(seen, viewer, &[])
    }

    /// Like [`Self::render`], with names beside the hands, the first player's first. An empty name is the game's own.
    pub fn render_named(&self, seen: &Observation, _viewer: Viewer, _names: &[String]) -> String {
        let range = |axis: usize| {
            let values = self.places.values().map(|place| place.1[axis]);
            values.fold((0.0_f64, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)))
        };
        let ((left, right), (top, bottom)) = (range(0), range(1));
        let view = format!("{} {} {} {}", left - 60.0, top - 60.0, right - left + 120.0, bottom - top + 120.0);
        let mut svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">"#);
        for (id, (key, [x, y])) in &self.places {
            let _ = write!(svg, r#"<circle class="site" data-site="{key}" cx="{x}" cy="{y}" r="46" fill="tan"/>"#);
            for (level, piece) in seen.sites.get(id).into_iter().flatten().enumerate() {
                let owner = piece.face.as_ref().and_then(|face| face.owner);
                let Colour(red, green, blue) = owner.map_or(Colour(128, 128, 128), |owner| self.colours()[owner - 1]);
                let _ = write!(
                    svg,
                    r#"<g class="piece" data-site="{key}" data-level="{level}"><circle cx="{x}" cy="{y}" r="36" fill="rgb({red},{green},{blue})"/></g>"#
                );
            }
        }
        svg + "</svg>"
    }

    /// A picture for a gallery, which is not for playing on.
    pub fn thumbnail(&self, seen: &Observation) -> String {
        self.render(seen, Viewer::Spectator)
    }

    /// Where a site is in a viewer's pictures, in the coordinates of the `viewBox`.
    pub fn centre(&self, site: SiteId, _viewer: Viewer) -> Option<[f64; 2]> {
        Some(self.places.get(&site)?.1)
    }

    /// The centres that a player's piece passes between two sites, both included: field by field along a track.
    pub fn path(&self, _player: usize, from: SiteId, to: SiteId, viewer: Viewer) -> Vec<[f64; 2]> {
        [from, to].into_iter().filter_map(|site| self.centre(site, viewer)).collect()
    }

    /// The colour of each player's pieces, the first player's first.
    pub fn colours(&self) -> &[Colour] {
        &self.layout.graphics.player_colours
    }
}
