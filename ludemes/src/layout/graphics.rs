//! Reads `(metadata (graphics …))`. It is only advice, so an entry that is not understood is passed over.

use ludii_lang::Node;

use crate::equipment::ContainerKind;
use crate::game::Game;
use crate::prelude::*;
use crate::view::{BoardStyle, Colour, Decal, Graphics, Layout, SiteId};

impl Graphics {
    pub(super) fn read(game: &Game, layout: &Layout, builder: &mut Builder, metadata: Option<&Node>) -> Self {
        let is_sown = layout.site_type == SiteType::Vertex
            && !layout.tracks.is_empty()
            && layout.pieces.iter().all(|piece| piece.owner.is_none());
        let two_sided = game.equipment.components.iter().filter(|component| component.flips == Some((1, 2)));
        let mut graphics = Self {
            style: if is_sown { BoardStyle::Pits } else { BoardStyle::Plain },
            player_colours: (1..=game.players).map(|player| Colour::of_player(player, game.players)).collect(),
            player_names: (1..=game.players).map(|player| format!("P{player}")).collect(),
            two_sided: two_sided.map(|component| component.kind.clone()).collect(),
            ..Self::default()
        };
        let blocks = metadata.map_or(&[][..], Node::items).iter().filter(|part| part.head() == Some("graphics"));
        for entry in blocks.flat_map(Node::items).flat_map(|item| std::iter::once(item).chain(item.items())) {
            if builder.spend(64 + layout.regions.len()) {
                graphics.follow(entry, game, layout, builder);
            }
        }
        graphics
    }

    fn follow(&mut self, entry: &Node, game: &Game, layout: &Layout, builder: &mut Builder) -> Option<()> {
        let (head, arguments) = (entry.head()?, entry.items().get(2..)?);
        let colour = || arguments.iter().filter(|argument| argument.label.is_none()).find_map(Colour::read);
        let word = arguments.first().and_then(Node::symbol).map(str::to_lowercase);
        match (head, entry.items()[1].symbol()?, word.as_deref()) {
            ("board", "Style", Some("chess")) | ("board", "Checkered", None | Some("true")) => {
                self.style = BoardStyle::Chequered;
            }
            ("board", "Style", Some("mancala" | "backgammon" | "table")) => self.style = BoardStyle::Pits,
            ("show", "Piece", Some("state")) => self.shows_state = true,
            ("show", "Piece", Some("value")) => self.shows_value = true,
            ("show", "Symbol", _) => {
                let (first, rest) = arguments.split_first()?;
                let name = first.string()?;
                let decal = Decal::read(name, arguments);
                let sites = painted_sites(rest, game, layout, builder).into_iter();
                builder.afford(sites.len() * (64 + size_of::<Decal>() + 2 * name.len())).ok()?;
                for (site_type, site) in sites
                    .filter(|&site| game.container_kind(site) == ContainerKind::Board)
                    .map(|site| game.locate(site))
                {
                    self.symbols.push((
                        name.into(),
                        game.equipment.board.centre(site_type, site as u32),
                        decal.scale[0],
                    ));
                    self.symbol_decals.push(decal.clone());
                }
            }
            ("player", "Colour", _) => *self.player_colours.get_mut(player_in(arguments)? - 1)? = colour()?,
            ("player", "Name", _) => {
                *self.player_names.get_mut(player_in(arguments)? - 1)? = arguments.last()?.string()?.into();
            }
            ("region", "Colour", _) => {
                let colour = colour()?;
                let sites = painted_sites(arguments, game, layout, builder);
                builder.afford(32 * sites.len()).ok()?;
                self.site_colours.extend(sites.into_iter().map(|site| (site, colour)));
            }
            _ => {}
        }
        Some(())
    }
}

/// The player that a word such as `P2` among the arguments names.
fn player_in(arguments: &[Node]) -> Option<usize> {
    arguments.iter().find_map(|node| node.symbol()?.strip_prefix('P')?.parse().ok().filter(|&player| player > 0))
}

/// The sites of `(region Colour ["Name"] [P1] [Cell] [sites] …)`: those given, or else those of the regions meant.
fn painted_sites(arguments: &[Node], game: &Game, layout: &Layout, builder: &mut Builder) -> Vec<SiteId> {
    let unlabelled = || arguments.iter().filter(|node| node.label.is_none() && node.head() != Some("colour"));
    let site_type = unlabelled().find_map(|node| SiteType::named(node.symbol()?));
    if let Some(given) = unlabelled().find(|node| node.symbol().or(node.string()).is_none()) {
        let numbers = match builder.compile_checked::<Either<OneOrMany<i32>, Region>>(given) {
            Ok(Either::First(OneOrMany(numbers))) => numbers,
            Ok(Either::Second(region)) => region.fixed().into_iter().flat_map(SiteSet::iter).collect(),
            Err(_) => Vec::new(),
        };
        return game.site_ids(site_type, numbers.into_iter());
    }
    let (name, owner) = (unlabelled().find_map(Node::string), player_in(arguments));
    let meant = layout.regions.iter().filter(|region| {
        name.is_none_or(|name| *region.name == *name) && owner.is_none_or(|owner| region.owner == Some(owner))
    });
    game.site_ids(site_type, meant.flat_map(|region| &region.sites).map(|site| site.0.0 as i32))
}
