//! The places where cards lie, and how rules name them.

use std::ops::Range;

use ludii_lang::Node;

use super::model::{HAND, Place, STOCK, Zone};
use crate::declare::args::{Arg, Class};
use crate::declare::types::Type;
use crate::equipment::ContainerKind;
use crate::game::Game;
use crate::ludemes::equipment::containers::add_container;
use crate::ludemes::equipment::items::{Item, Stage};
use crate::ludemes::equipment::pieces::owners;
use crate::prelude::*;
use crate::state::turn::Players;

pub(crate) type Slots = SmallVec<[Slot; 16]>;

/// The sites that a rule names: a zone, or sites by number.
#[derive(Clone)]
pub(crate) enum Area {
    Shared(Range<u32>),
    /// The slots of each owner, and whose are meant; by default the acting player's.
    Owned(Arc<[Range<u32>]>, Option<Who>),
    Sites(Space, Sites),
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
        Ok(b.region(move |ctx| area.slots(ctx).into_iter().map(|slot| slot.0 as i32).collect()))
    }

    /// One site of a zone with several, counted from 0, or `Off` if it has none such.
    #[ludeme("zoneSite", example = r#"(zoneSite "Hand" 2)"#)]
    fn zone_site(b: &mut Builder, zone: Area, index: Int) -> Built<Int> {
        Ok(b.int(move |ctx| {
            let index = index.eval(ctx) as usize;
            zone.slots(ctx).get(index).map_or(OFF, |slot| slot.0 as i32)
        }))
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
                if let Sites::One(site) = &sites {
                    b.check_site(space, site)?;
                }
                Ok(Self::Sites(space, sites))
            }
        }
    }
}

impl Area {
    /// The slots, if they are a run, as those of one owner are.
    #[inline(always)]
    pub(crate) fn run(&self, ctx: &mut Ctx) -> Option<Range<u32>> {
        match self {
            Self::Shared(slots) => Some(slots.clone()),
            Self::Owned(owned, None) => Some(owned.get(ctx.actor() as usize).cloned().unwrap_or(0..0)),
            _ => self.run_in_play(ctx),
        }
    }

    /// Whether it is a zone of one site, or of one for each owner.
    pub(super) fn is_one_site(&self) -> bool {
        match self {
            Self::Shared(slots) => slots.len() <= 1,
            Self::Owned(owned, None) => owned.iter().all(|slots| slots.len() <= 1),
            _ => false,
        }
    }

    /// [`Self::run`], where a rule has to be evaluated for it.
    fn run_in_play(&self, ctx: &mut Ctx) -> Option<Range<u32>> {
        let (owned, owner) = match self {
            Self::Owned(owned, Some(who)) if !who.is_group() => (owned, who.index.eval(ctx)),
            Self::Sites(space, Sites::One(site)) => {
                return Some(space.slot(site.eval(ctx)).map_or(0..0, |slot| slot.0..slot.0 + 1));
            }
            _ => return None,
        };
        Some(owned.get(owner as usize).cloned().unwrap_or(0..0))
    }

    #[inline]
    pub(crate) fn slots(&self, ctx: &mut Ctx) -> Slots {
        let slots: Slots = match (self.run(ctx), self) {
            _ if ctx.has_failed() => Slots::new(),
            (Some(run), _) => run.map(Slot).collect(),
            (None, Self::Owned(owned, Some(who))) => {
                who.audience(ctx).iter().flat_map(|owner| owned[owner as usize].clone()).map(Slot).collect()
            }
            (None, Self::Sites(space, sites)) => sites.eval(ctx).iter().filter_map(|site| space.slot(site)).collect(),
            (None, _) => Slots::new(),
        };
        ctx.spend(slots.len());
        slots
    }

    /// The site to take a card from: the last that has one, or else the first.
    #[inline]
    pub(crate) fn source(&self, ctx: &mut Ctx) -> Option<Slot> {
        self.choose(ctx, |ctx, slots| {
            slots.iter().rfind(|&&slot| !ctx.pile(slot).is_empty()).or(slots.first()).copied()
        })
    }

    /// The site to put a card on: the first with the fewest.
    #[inline]
    pub(crate) fn target(&self, ctx: &mut Ctx) -> Option<Slot> {
        self.choose(ctx, |ctx, slots| slots.iter().copied().min_by_key(|&slot| ctx.pile(slot).len()))
    }

    #[inline(always)]
    fn choose(&self, ctx: &mut Ctx, among: fn(&Ctx, &[Slot]) -> Option<Slot>) -> Option<Slot> {
        match self.run(ctx) {
            Some(run) if run.start + 1 == run.end => Some(Slot(run.start)),
            run => self.choose_among(ctx, run, among),
        }
    }

    #[inline(never)]
    fn choose_among(
        &self,
        ctx: &mut Ctx,
        run: Option<Range<u32>>,
        among: fn(&Ctx, &[Slot]) -> Option<Slot>,
    ) -> Option<Slot> {
        let slots = run.map_or_else(|| self.slots(ctx), |run| run.map(Slot).collect());
        ctx.spend(slots.len());
        among(ctx, &slots)
    }
}

impl Who {
    #[inline]
    pub(super) fn is_group(&self) -> bool {
        use Role::{Mover, Next, Player, Prev};
        self.role.is_some_and(|role| !matches!(role, Mover | Next | Prev | Player) && role.seat().is_none())
    }

    /// Like [`Self::members`], but `Each` and `Shared` mean everybody.
    pub(crate) fn audience(&self, ctx: &mut Ctx) -> Players {
        if matches!(self.role, Some(Role::Each | Role::Shared)) { ctx.game.everybody() } else { self.members(ctx) }
    }
}

impl Ctx<'_> {
    /// The player whom the card rules act for: the `(player)` of an enclosing rule, or else the mover.
    #[inline]
    pub(crate) fn actor(&self) -> i32 {
        match self.bound[Binding::Player] {
            OFF => self.mover(),
            player => player,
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
        match (zone.is_shared, owner) {
            (true, None) => Ok(Area::Shared(zone.slots.last().cloned().unwrap_or(0..0))),
            (true, Some(_)) => self.fail(format!("the zone \"{}\" is shared, and no player has their own", name.text)),
            (false, owner) => Ok(Area::Owned(zone.slots.as_slice().into(), owner)),
        }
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
    b.game.cards.played = b.variable("played card", 0);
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

impl Builder {
    /// Completes a game with cards, once its state is laid out: all of them lie shuffled in one pile.
    pub(crate) fn lay_out_cards(&mut self) {
        if !self.game.cards.exist() {
            return;
        }
        for (name, key) in [("Pot", "pot"), ("Trump", "trump")] {
            self.known_variable(key).into_iter().for_each(|var| self.show_counter(name, var));
        }
        let everybody = self.game.everybody();
        let Game { cards, blank, traits, players, .. } = &mut self.game;
        // Listing may settle a card, which has to happen in the position itself.
        traits.lists_by_chance = true;
        for slots in cards.zones.iter().filter(|zone| zone.is_named).flat_map(|zone| &zone.slots) {
            if slots.len() == 1 {
                let place = &mut cards.places[slots.start as usize];
                place.is_fan = place.holder != 0 && place.viewers == Players(1 << place.holder);
            }
        }
        let first_pack = cards.all().next().and_then(|(_, kind)| kind.pack.clone());
        if cards.all().any(|(_, kind)| kind.pack != first_pack) {
            cards.kinds.iter_mut().flatten().for_each(|kind| kind.back = kind.back.take().or(kind.pack.clone()));
        }
        let draws_on_stock = cards.zone_named(STOCK).is_some_and(|stock| cards.zones[stock].is_named);
        let pile = cards.stock().filter(|_| draws_on_stock && !cards.dealt_from_outside).unwrap_or(cards.outside);
        for (what, kind) in cards.all() {
            let card = Piece { what, who: *players as u8 + 1, count: 1, ..Piece::NONE }.shuffled(everybody);
            (0..kind.copies).for_each(|_| blank.push_level(pile, card));
        }
        blank.pieces.compact();
        if cards.places.iter().any(|place| place.is_fan) {
            self.allow_reaching();
        }
    }
}
