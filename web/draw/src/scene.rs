//! Puts a picture together.

use std::collections::BTreeMap;

use ludii_lang::Node;
use ludii_ludemes::Game;
use ludii_ludemes::view::{Colour, Face, Layout, NamedSites, Observation, SiteId, Viewer};

use crate::pieces::Wardrobe;
use crate::pieces::heaps::Heap;
use crate::plane::{Rect, xy};
use crate::seating::Seating;
use crate::skin::Skin;
use crate::spot::{Form, Spot, Surface, UNIT};
use crate::style::{Stacking, Style};
use crate::svg::{Escaped, Sheet, put};
use crate::{board, cards, notices};

/// How far round the pieces a bare table is shown.
const BARE_MARGIN: f64 = 2.6 * UNIT;

/// All that never changes in a game's pictures. Make it once and keep it.
#[derive(Clone, Debug)]
pub struct Scene {
    name: String,
    board: Surface,
    /// The surroundings of the board: for each player at a card table, and otherwise the same for all.
    seatings: Vec<Seating>,
    wardrobe: Wardrobe,
    /// Each site's key, and its name for people.
    sites: BTreeMap<SiteId, (String, String)>,
    tracks: Vec<NamedSites>,
    is_boardless: bool,
}

impl Scene {
    /// Prepares the pictures of a game from [`Game::layout`] and the description's `(metadata …)`.
    pub fn new(game: &Game, layout: Layout, metadata: Option<&Node>) -> Self {
        let wardrobe = Wardrobe::new(&layout, Style::read(metadata));
        let site_width = if wardrobe.has_only_cards { 1.1 * cards::SIZE.y } else { UNIT };
        let mut board = board::draw(&layout, game.hints(), &wardrobe.style, site_width);
        let seatings = if layout.pieces.iter().any(Face::is_card) {
            // A game that declares no board has one of a single cell.
            let bounds = (layout.sites.len() > 1).then_some(board.bounds);
            let tables: Vec<_> =
                (1..=game.players().max(1)).map(|bottom| Seating::table(&layout, bounds, bottom)).collect();
            if let Some(middle) = tables[0].counters.filter(|_| bounds.is_none()) {
                let corner = Rect::centred(xy(middle.max.x - 50.0, middle.min.y - 110.0), cards::SIZE);
                board.art.clear();
                board.spots.values_mut().for_each(|spot| *spot = Spot::filling(corner, 1.0, Form::Pile(1)));
            }
            tables
        } else {
            vec![Seating::trays(&layout, board.bounds)]
        };
        let owned = |site: SiteId, owner: Option<usize>| {
            let whose = owner.map_or(String::new(), |owner| format!("{}'s ", wardrobe.player_name(owner)));
            (site, (game.site_key(site), whose + &game.site_label(site)))
        };
        let beside = layout.hands.iter().flat_map(|hand| hand.sites.iter().map(|&site| (site, hand.owner)));
        let sites = layout
            .sites
            .iter()
            .map(|site| (site.id, None))
            .chain(beside)
            .map(|(site, owner)| owned(site, owner))
            .collect();
        Self {
            name: game.name().into(),
            board,
            seatings,
            wardrobe,
            sites,
            tracks: layout.tracks,
            is_boardless: layout.is_boardless,
        }
    }

    /// Replaces pictures with those of a skin.
    #[must_use]
    pub fn with_skin(mut self, skin: Skin) -> Self {
        if let Some(picture) = skin.board(self.board.bounds).filter(|_| !self.board.art.is_empty()) {
            self.board.art = picture;
        }
        self.wardrobe.skin = skin;
        self
    }

    /// A whole `<svg>` element for playing on, without the dice. Each hit area (`.site`) and each piece or card
    /// (`.piece`) has a `data-site`, which is its [`Game::site_key`]. Pieces also have a `data-level`.
    pub fn render(&self, seen: &Observation, viewer: Viewer) -> String {
        self.render_named(seen, viewer, &[])
    }

    /// Like [`Self::render`], with names beside the hands, the first player's first. An empty name is the game's own.
    pub fn render_named(&self, seen: &Observation, viewer: Viewer, names: &[String]) -> String {
        let (sheet, view) = self.draw(seen, viewer, names, true);
        sheet.finish(view, &self.name)
    }

    /// A picture for a gallery, which is not for playing on.
    pub fn thumbnail(&self, seen: &Observation) -> String {
        let (sheet, view) = self.draw(seen, Viewer::Spectator, &[], false);
        sheet.finish(view, &self.name)
    }

    /// A picture that stands alone: it also shows the dice and the scores.
    pub fn poster(&self, seen: &Observation, viewer: Viewer) -> String {
        let (mut sheet, view) = self.draw(seen, viewer, &[], false);
        let view = notices::draw_footer(&mut sheet, &self.wardrobe, seen, view);
        sheet.finish(view, &self.name)
    }

    /// Where a site is in a viewer's pictures, in the coordinates of the `viewBox`.
    pub fn centre(&self, site: SiteId, viewer: Viewer) -> Option<[f64; 2]> {
        Some(self.spot(site, viewer)?.centre.rounded().map(f64::from))
    }

    /// The centres that a player's piece passes between two sites, both included: field by field along a track.
    pub fn path(&self, player: usize, from: SiteId, to: SiteId, viewer: Viewer) -> Vec<[f64; 2]> {
        let walks = from != to && self.spot(from, viewer).is_some_and(|spot| spot.form == Form::Field);
        let tracks = self.tracks.iter().filter(|track| walks && track.owner.is_none_or(|owner| owner == player));
        let stretches = tracks.filter_map(|track| {
            let ahead = &track.sites[track.sites.iter().position(|&site| site == from)?..];
            Some(&ahead[..=ahead.iter().position(|&site| site == to)?])
        });
        let direct = [from, to];
        let sites = stretches.min_by_key(|stretch| stretch.len()).unwrap_or(&direct);
        sites.iter().filter_map(|&site| self.centre(site, viewer)).collect()
    }

    /// The colour of each player's pieces, the first player's first.
    pub fn colours(&self) -> &[Colour] {
        &self.wardrobe.graphics.player_colours
    }

    /// The `data:` URL of each of the skin's sounds, by its event.
    pub fn sounds(&self) -> &BTreeMap<String, String> {
        self.wardrobe.skin.sounds()
    }

    fn seating(&self, viewer: Viewer) -> &Seating {
        let own = if let Viewer::Player(player) = viewer { self.seatings.get(player.wrapping_sub(1)) } else { None };
        own.unwrap_or(&self.seatings[0])
    }

    fn spot(&self, site: SiteId, viewer: Viewer) -> Option<&Spot> {
        self.board.spots.get(&site).or_else(|| self.seating(viewer).surface.spots.get(&site))
    }

    fn draw(&self, seen: &Observation, viewer: Viewer, names: &[String], is_playable: bool) -> (Sheet, Rect) {
        let (seating, mut sheet) = (self.seating(viewer), Sheet::default());
        let view = self.view(seen, seating);
        put!(sheet.body, r#"<g class="board" aria-hidden="true">{}{}</g>"#, seating.surface.art, self.board.art);
        notices::draw(&mut sheet, &self.wardrobe, seating, seen, names);
        let mut spots: Vec<_> = self.board.spots.iter().chain(&seating.surface.spots).collect();
        spots.retain(|(_, spot)| view.union(Rect::around([spot.centre])) == view);
        spots.sort_by_key(|(_, spot)| (spot.layer, spot.centre.rounded()[1]));
        if is_playable {
            sheet.body.push_str(r#"<g class="sites" fill="none" pointer-events="all">"#);
            for (spot, (key, name)) in spots.iter().filter_map(|(site, spot)| Some((spot, self.sites.get(site)?))) {
                put!(
                    sheet.body,
                    r#"<path class="site" data-site="{key}" role="img" aria-label="{}" d="{}"/>"#,
                    Escaped(name),
                    spot.outline
                );
            }
            sheet.body.push_str("</g>");
        }
        let usual = if self.tracks.is_empty() { Stacking::Tower } else { Stacking::SideBySide };
        for (id, spot) in spots {
            let Some(pieces) = seen.sites.get(id) else { continue };
            let is_on_board = self.board.spots.contains_key(id);
            let stacking = if is_on_board { self.wardrobe.style.stacking.unwrap_or(usual) } else { Stacking::Counted };
            let site = self.sites.get(id).filter(|_| is_playable);
            Heap { sheet: &mut sheet, wardrobe: &self.wardrobe, spot, pieces, site, stacking }.draw();
        }
        (sheet, view)
    }

    /// All of the scene, or of a bare table with nothing beside it only the part that is in play.
    fn view(&self, seen: &Observation, seating: &Seating) -> Rect {
        if !self.is_boardless || !seating.surface.spots.is_empty() {
            return seating.surface.bounds;
        }
        let centres = seen.sites.keys().filter_map(|site| Some(self.board.spots.get(site)?.centre));
        Rect::around(centres.chain([self.board.bounds.centre()])).grown(BARE_MARGIN)
    }
}
