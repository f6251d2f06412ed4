//! The places where cards lie, and how rules name them.

use ludii_engine::site_set::Bits;
use ludii_lang::Node;

use crate::cards::model::{HAND, Place, STOCK, Zone};
use crate::declare::args::{Arg, Class};
use crate::declare::types::Type;
use crate::equipment::ContainerKind;
use crate::game::Game;
use crate::ludemes::equipment::containers::add_container;
use crate::ludemes::equipment::items::{Item, Stage};
use crate::ludemes::equipment::pieces::owners;
use crate::prelude::*;
use crate::state::turn::Players;

/// The sites that a rule names: a zone, or sites by number.
#[derive(Clone)]
pub(crate) struct Area {
    /// Sites that exist, or the one site `Off`.
    sites: Sites,
    /// All the sites that may be among them.
    pub(super) bounds: SiteSet,
    /// Whether it is the zone of whoever is acting.
    pub(super) follows_actor: bool,
}

ludemes!(
    /// A named place for cards: one for everybody, or one for a player or for `Each`. It has one site unless `size:`
    /// says otherwise.
    ///
    /// Its cards lie face up unless `hiddenInfo` says otherwise. The players' hands are the zone `"Hand"`, and the
    /// shared hand is the zone `"Stock"`.
    #[ludeme("zone", example = r#"(zone "Melds" Each)"#)]
    fn zone_item(b: &mut Builder, name: Text, owner: Option<Role>, #[named] size: Option<i32>) -> Built<Item> {
        if [HAND, STOCK].contains(&&*name) {
            let hand = if &*name == HAND { "(hand Each)" } else { "(hand Shared)" };
            return b.fail(format!("the zone \"{}\" is declared as `{hand}`", name.text));
        }
        if size.is_some_and(|size| size < 1) {
            return b.fail("a zone has at least one site");
        }
        Ok(Item::new(b, Stage::Hands, move |b| {
            for owner in owners(b, owner.unwrap_or(Role::Shared))? {
                add_container(b, ContainerKind::Zone, owner, size.unwrap_or(1))?;
                b.game.equipment.containers.last_mut().into_iter().for_each(|zone| zone.name = name.text.clone());
            }
            Ok(())
        }))
    }

    /// Refills a zone, by default the stock, when a card is drawn from it and it is empty: the cards of another are
    /// shuffled into it, except for the top one or the top `keep:`.
    #[ludeme("refill", example = r#"(refill from:"Pile")"#)]
    fn refill(b: &mut Builder, zone: Option<Text>, #[named] from: Text, #[named] keep: Option<i32>) -> Built<Item> {
        Ok(Item::new(b, Stage::Fittings, move |b| {
            let zone = zone.unwrap_or_else(|| b.text(STOCK));
            let (zone, from) = (b.zone(&zone)?, b.zone(&from)?);
            let Ok(keep) = u16::try_from(keep.unwrap_or(1)) else { return b.fail("`keep:` is out of range") };
            if zone == from {
                return b.fail("a zone cannot be refilled from itself");
            }
            let cards = &mut b.game.cards;
            for (owner, slots) in cards.zones[zone].slots.iter().enumerate().filter(|(_, slots)| !slots.is_empty()) {
                let source = &cards.zones[from].slots;
                let Some(source) = source[owner].clone().chain(source[source.len() - 1].clone()).next() else {
                    return b.fail("a zone is refilled from a shared one, or from one of the same owner");
                };
                cards.places[slots.start as usize].refill = Some((Slot(source), keep));
            }
            Ok(())
        }))
    }

    /// The zone of one player, or those of a group such as `All` or `NonMover`.
    ///
    /// A zone's name alone means that of the acting player: the `(player)` of an enclosing rule, or else the mover.
    #[ludeme("zone", example = r#"(zone "Hand" Next)"#)]
    fn zone(b: &mut Builder, name: Text, owner: Option<WhoOrInt>) -> Built<Area> {
        b.area(&name, owner.map(|owner| owner.0))
    }

    /// The sites of a zone, for the ludemes that work on sites.
    #[ludeme("sites Zone", example = r#"(sites Zone "Hand" Next)"#)]
    fn sites_zone(b: &mut Builder, name: Text, owner: Option<WhoOrInt>) -> Built<Region> {
        let area = b.area(&name, owner.map(|owner| owner.0))?;
        b.reads_order(&area.bounds);
        Ok(b.reading(move |c| area.slots(c)))
    }

    /// One site of a zone with several, counted from 0, or `Off` if it has none such.
    #[ludeme("zoneSite", example = r#"(zoneSite "Hand" 2)"#)]
    fn zone_site(b: &mut Builder, zone: Area, index: Int) -> Built<Int> {
        b.reads_order(&zone.bounds);
        Ok(b.reading(move |c| c.nth(zone.slots(c), index.lower(c))))
    }
);

impl Class for Area {
    const NAME: &'static str = "zone";
    const LITERALS: &'static [Type] = &[Type::Text, Sites::TYPE];

    fn literal(b: &mut Builder, node: &Node) -> Built<Self> {
        match Either::<Text, Sites>::build(b, node)? {
            Either::First(name) => b.area(&name, None),
            Either::Second(sites) => {
                b.require_cards()?;
                let space = b.space(None);
                let sites = match sites {
                    Sites::One(site) => {
                        b.check_site(space, &site)?;
                        Sites::One(b.pure(move |c| {
                            let site = site.lower(c);
                            c.select(c.exists(space, site), site, OFF)
                        }))
                    }
                    Sites::Many(region) => {
                        Sites::Many(b.pure(move |c| c.filter(region.lower(c), false, |site| c.exists(space, site))))
                    }
                };
                let bounds = SiteSet::below(b.game.cards.places.len());
                b.reads_order(&bounds);
                Ok(Self { sites, bounds, follows_actor: false })
            }
        }
    }
}

impl Area {
    /// The sites of several areas.
    pub(super) fn union(b: &mut Builder, mut areas: Vec<Self>) -> Self {
        if areas.len() == 1 {
            return areas.remove(0);
        }
        let mut bounds = SiteSet::new();
        areas.iter().for_each(|area| bounds.unite(area.bounds.words()));
        let sites = b.reading(move |c| areas.iter().fold(c.empty(), |all, area| c.or(all, area.slots(c))));
        Self { sites: Sites::Many(sites), bounds, follows_actor: false }
    }

    /// The slot or `Off`, if there is never more than one.
    pub(super) fn one_slot(&self) -> Option<&Int> {
        if let Sites::One(slot) = &self.sites { Some(slot) } else { None }
    }

    /// The slots as a set.
    pub(super) fn slots(&self, c: &Code) -> Value {
        self.sites.lower(c)
    }

    /// The one slot, or else what `among` makes of the set of them.
    pub(super) fn choose(&self, c: &Code, among: impl FnOnce(Value) -> Value) -> Value {
        self.one_slot().map_or_else(|| among(self.slots(c)), |slot| slot.lower(c))
    }

    /// The site to take a card from: the last that has one, or else the first.
    pub(super) fn source(&self, c: &Code) -> Value {
        self.choose(c, |slots| c.max(c.last(c.and(slots, c.occupied(c.card_space()))), c.first(slots)))
    }

    /// The site to put a card on: the first with the fewest.
    pub(super) fn target(&self, c: &Code) -> Value {
        self.choose(c, |slots| {
            c.intrinsic_on_sets("lowest_pile", Effects::Reads, ([], &[slots]), |ctx, [], slots| {
                let slots = Bits::new(slots).take_while(|_| ctx.spend(1));
                slots.min_by_key(|&slot| ctx.state.pieces.top(Slot(slot as u32)).count).unwrap_or(OFF)
            })
        })
    }

    /// Visits the slots in rising order.
    pub(super) fn each_slot(&self, c: &Code, visit: impl FnOnce(Value)) {
        match self.one_slot().map(|slot| slot.lower(c)) {
            Some(slot) => c.when(c.ne(slot, OFF), || visit(slot)),
            None => c.each(c.place(), self.slots(c), true, visit),
        }
    }
}

impl Who {
    #[inline]
    pub(super) fn is_group(&self) -> bool {
        use Role::{Mover, Next, Player, Prev};
        self.role.is_some_and(|role| !matches!(role, Mover | Next | Prev | Player) && role.seat().is_none())
    }

    /// Like [`Self::lower_members`], but `Each` and `Shared` mean everybody.
    pub(super) fn lower_audience(&self, c: &Code) -> Value {
        match self.role {
            Some(Role::Each | Role::Shared) => (c.game.everybody().0 as i32).into(),
            _ => self.lower_members(c),
        }
    }
}

impl Builder {
    /// A name that the ludeme being compiled takes by default.
    pub(super) fn text(&self, text: &str) -> Text {
        Text { text: text.into(), span: self.span() }
    }

    /// The index of a zone.
    pub(super) fn zone(&self, name: &Text) -> Built<usize> {
        self.require_cards()?;
        let cards = &self.game.cards;
        cards.zone_named(name).ok_or_else(|| {
            let error = self.unknown("zone", name, cards.zones.iter().map(|zone| &*zone.name));
            Box::new(match &**name {
                HAND => error.note("the equipment needs `(hand Each)`"),
                STOCK => error.note("the equipment needs `(hand Shared)`"),
                _ => error.note(format!("the equipment declares it as `(zone \"{}\")`", name.text)),
            })
        })
    }

    pub(super) fn area(&mut self, name: &Text, owner: Option<Who>) -> Built<Area> {
        let index = self.zone(name)?;
        self.reads(Reads::STATE | Reads::MOVER | Binding::Player);
        if let Some(seat) = owner.as_ref().and_then(|who| who.role?.seat()).filter(|&seat| seat > self.players() as i32)
        {
            return self.fail(format!("there is no `P{seat}` in a game of {} players", self.players()));
        }
        let zone = &mut self.game.cards.zones[index];
        zone.is_named = true;
        let (owned, follows_actor) = (zone.slots.clone(), !zone.is_shared && owner.is_none());
        let bounds: SiteSet = zone.all_slots().map(|slot| slot as i32).collect();
        let sets = set_table(owned.iter().map(|slots| (slots.start as i32..slots.end as i32).collect()));
        self.afford(bounds.len() + owned.len() * bounds.bytes())?;
        let is_shared = self.game.cards.zones[index].is_shared;
        let whose = match (is_shared, owner) {
            (true, Some(_)) => {
                return self.fail(format!("the zone \"{}\" is shared, and no player has their own", name.text));
            }
            (true, None) => self.constant(self.players() as i32 + 1),
            (false, None) => self.reading(|c| c.actor()),
            (false, Some(who)) if !who.is_group() => who.index,
            (false, Some(who)) => {
                let sites = self.reading(move |c| {
                    let owners = who.lower_audience(c);
                    let own = |owner| c.select(c.contains(owners, owner), c.lookup(&sets, owner), c.empty());
                    (1..=c.players()).fold(c.empty(), |all, owner| c.or(all, own(owner)))
                });
                return Ok(Area { sites: Sites::Many(sites), bounds, follows_actor });
            }
        };
        let firsts: Vec<_> = owned.iter().map(|slots| slots.clone().next().map_or(OFF, |slot| slot as i32)).collect();
        let sites = match whose.constant() {
            _ if owned.iter().any(|slots| slots.len() > 1) => Sites::Many(self.lookup(sets, whose)),
            Some(owner) => Sites::One(self.constant(firsts.get(owner as usize).copied().unwrap_or(OFF))),
            None => Sites::One(self.lookup(int_table(firsts, OFF), whose)),
        };
        Ok(Area { sites, bounds, follows_actor })
    }

    /// The given area, or else the acting player's zone of a standard name.
    pub(super) fn area_or(&mut self, given: Option<Area>, name: &str) -> Built<Area> {
        given.map_or_else(|| self.area(&self.text(name), None), Ok)
    }
}

/// Readies a game for cards, when its first one is declared: the hands become zones, and the unused cards get a place.
pub(super) fn furnish(b: &mut Builder) -> Built<()> {
    let (shared, outside) = (b.players() + 1, b.equipment().site_count() as u32);
    add_container(b, ContainerKind::Outside, 0, 1)?;
    b.game.traits.stacking = true;
    b.game.cards.played = b.named_by_move("played card", 0);
    let Game { cards, equipment, .. } = &mut b.game;
    cards.kinds.push(None);
    cards.outside = Slot(outside);
    cards.places = vec![Place::OPEN; outside as usize];
    cards.places.push(Place { viewers: Players(0), ..Place::OPEN });
    for container in &equipment.containers {
        let (owner, slots) = (usize::from(container.owner), container.sites.start as u32..container.sites.end as u32);
        let holder = if owner == shared { 0 } else { container.owner };
        let (name, viewers) = match container.kind {
            ContainerKind::Hand if holder == 0 => (STOCK.into(), Players(0)),
            ContainerKind::Hand => (HAND.into(), Players(1 << owner)),
            ContainerKind::Zone => (container.name.clone(), Place::OPEN.viewers),
            _ => continue,
        };
        slots.clone().for_each(|slot| cards.places[slot as usize] = Place { holder, viewers, ..Place::OPEN });
        let index = cards.zone_named(&name).unwrap_or_else(|| {
            cards.zones.push(Zone { name, is_shared: holder == 0, slots: vec![0..0; shared + 1], is_named: false });
            cards.zones.len() - 1
        });
        let zone = &mut cards.zones[index];
        let own = &mut zone.slots[if holder == 0 { shared } else { owner }];
        if (*own).is_empty() && zone.is_shared == (holder == 0) {
            *own = slots;
        } else if container.kind == ContainerKind::Zone {
            let name = zone.name.clone();
            return b.fail(format!("the zone \"{name}\" is declared twice"));
        }
    }
    Ok(())
}
