//! Named regions and maps, which rules look up.

use std::rc::Rc;

use ludii_board::Landmark;

use super::items::{Item, Stage};
use crate::builder::RegionSource;
use crate::equipment::Map;
use crate::ludemes::puzzles::grid;
use crate::prelude::*;

keywords! {
    enum Spot = "landmark" { BottomSite, CentreSite, FirstSite, LastSite, LeftSite, RightSite, Topsite }
}

keywords! {
    /// A family of regions that follows from the shape of the board.
    enum Partition = "staticRegion" {
        AllDirections, AllSites, Columns, Corners, Diagonals, HintRegions, Layers, Rows, Sides, SidesNoCorners, SubGrids,
        Touching,
    }
}

pub(crate) struct Pair(i32, i32);

class!(Pair = "pair");

ludemes!(
    /// Gives a name, an owner or both to some sites, or to several groups of sites.
    ///
    /// `(sites "Home")` and `(sites Mover)` look them up. `(is Connected Mover)` asks for a link between the groups.
    #[ludeme("regions", example = r#"(regions "Goal" P1 {0 1 2})"#)]
    fn regions(
        b: &mut Builder,
        name: Option<Text>,
        owner: Option<Role>,
        sites: Later<Either<Vec<i32>, OneOrMany<Either<Region, Partition>>>>,
        _hint_label: Option<Text>,
    ) -> Built<Item> {
        let name = name.map_or_else(|| format!("Region{:?}", owner.unwrap_or(Role::P1)).into(), |name| name.text);
        let owner = owner.and_then(|role| b.player(role).constant()).unwrap_or(0);
        let compile = move |b: &mut Builder| match sites.compile(b)? {
            Either::First(sites) => Ok(vec![b.fixed_region(sites.into_iter().collect::<SiteSet>())]),
            Either::Second(OneOrMany(parts)) => Ok(parts.into_iter().flat_map(|part| regions_of(b, part)).collect()),
        };
        Ok(Item::new(b, Stage::Regions, move |b| {
            b.regions.push(RegionSource::new(name, owner, b.span(), Rc::new(compile)));
            Ok(())
        }))
    }

    /// A table from numbers to numbers, which `(mapEntry …)` reads.
    #[ludeme("map", example = r#"(map "Store" {(pair P1 FirstSite) (pair P2 LastSite)})"#)]
    fn map(b: &mut Builder, name: Option<Text>, pairs: Later<Vec<Pair>>) -> Built<Item> {
        Ok(map_item(b, name, move |b| pairs.compile(b)))
    }

    /// A table given as its keys and, in the same order, its values.
    #[ludeme("map", example = r#"(map "Throw" {0 1 2} {5 1 2})"#)]
    fn map_of_lists(
        b: &mut Builder,
        name: Option<Text>,
        keys: Later<Vec<i32>>,
        values: Later<Vec<i32>>,
    ) -> Built<Item> {
        Ok(map_item(b, name, move |b| {
            let (keys, values) = (keys.compile(b)?, values.compile(b)?);
            if keys.len() != values.len() {
                return b.fail(format!("this map has {} keys and {} values", keys.len(), values.len()));
            }
            Ok(keys.into_iter().zip(values).map(|(key, value)| Pair(key, value)).collect())
        }))
    }

    /// A key of a map and its value. A role stands for its player, and a string for a coordinate or a piece.
    #[ludeme("pair", example = r#"(pair P1 "A1")"#)]
    fn pair(b: &mut Builder, key: Either<WhoOrInt, Text>, value: Either<Either<WhoOrInt, Text>, Spot>) -> Built<Pair> {
        let value = match value {
            Either::First(value) => number(b, value)?,
            Either::Second(spot) => spot.site(b),
        };
        Ok(Pair(number(b, key)?, value))
    }
);

fn map_item(b: &Builder, name: Option<Text>, pairs: impl FnOnce(&mut Builder) -> Built<Vec<Pair>> + 'static) -> Item {
    Item::new(b, Stage::Maps, move |b| {
        let entries = pairs(b)?
            .into_iter()
            .map(|Pair(key, value)| (key, value))
            .filter(|&(key, value)| key != OFF && value != OFF);
        b.game
            .equipment
            .maps
            .push(Map { name: name.map_or_else(|| "Map".into(), |name| name.text), entries: entries.collect() });
        Ok(())
    })
}

fn number(b: &Builder, entry: Either<WhoOrInt, Text>) -> Built<i32> {
    match entry {
        Either::First(WhoOrInt(Who { index, .. })) => b.known(index.reads, index.span, |ctx| index.eval(ctx)),
        Either::Second(name) => {
            b.equipment().component_named(&name).map_or_else(|| b.coordinate(None, &name), |what| Ok(what.into()))
        }
    }
}

fn regions_of(b: &Builder, part: Either<Region, Partition>) -> Vec<Region> {
    match part {
        Either::First(region) => vec![region],
        Either::Second(Partition::HintRegions) => b
            .game
            .hints()
            .iter()
            .take_while(|hint| b.spend(hint.sites.len()))
            .map(|hint| b.fixed_region(hint.sites.iter().copied().collect::<SiteSet>()))
            .collect(),
        Either::Second(partition) => partition.regions(b).into_iter().map(|sites| b.fixed_region(sites)).collect(),
    }
}

impl Spot {
    fn site(self, b: &Builder) -> i32 {
        let site_type = b.site_type(None);
        let landmark = match self {
            Self::FirstSite => return 0,
            Self::LastSite => return b.board().count(site_type) as i32 - 1,
            Self::BottomSite => Landmark::Bottom,
            Self::CentreSite => Landmark::Centre,
            Self::LeftSite => Landmark::Left,
            Self::RightSite => Landmark::Right,
            Self::Topsite => Landmark::Top,
        };
        b.board().landmark(site_type, landmark).first().map_or(OFF, |&site| site as i32)
    }
}

impl Partition {
    pub(crate) fn regions(self, b: &Builder) -> Vec<SiteSet> {
        let (board, site_type) = (b.board(), b.site_type(None));
        let sets = |groups: &[Vec<u32>]| b.site_sets(groups.iter().map(|group| SiteSet::from(&group[..])));
        let corners = board.landmark(site_type, Landmark::Corners);
        let sides = || board.sides(site_type).iter().map(|(_, side)| SiteSet::from(&side[..]));
        match self {
            Self::AllSites => vec![SiteSet::below(board.count(site_type))],
            Self::AllDirections => grid::lines(b, site_type, Direction::All),
            Self::Diagonals => {
                let lines = grid::lines(b, site_type, Direction::Diagonal);
                lines.into_iter().filter(|line| line.len() == board.rows(site_type).len()).collect()
            }
            Self::SubGrids => grid::blocks(b, site_type),
            Self::Touching => {
                let neighbours = |site| {
                    board.neighbours(site_type, site, Relation::Adjacent).iter().map(move |&other| [site, other])
                };
                let pairs = (0..board.count(site_type) as u32).flat_map(neighbours).filter(|pair| pair[0] < pair[1]);
                b.site_sets(pairs.map(|pair| pair[..].into()))
            }
            Self::HintRegions => Vec::new(),
            Self::Columns => sets(board.columns(site_type)),
            Self::Rows => sets(board.rows(site_type)),
            Self::Layers => sets(board.layers(site_type)),
            Self::Corners => b.site_sets(corners.chunks(1).map(SiteSet::from)),
            Self::Sides => sides().collect(),
            Self::SidesNoCorners => {
                sides().map(|side| side.iter().filter(|&site| !corners.contains(&(site as u32))).collect()).collect()
            }
        }
    }
}
