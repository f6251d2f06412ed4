//! Flood fills over the board, for every ludeme that works with groups of connected sites.

use rustc_hash::FxHashMap;

use crate::eval::directions::Outlook;
use crate::prelude::*;
use crate::site_set::Bits;
use crate::state::turn::Players;

/// Some sites that share a word of a [`SiteSet`].
#[derive(Clone, Copy)]
struct Patch {
    word: usize,
    bits: u64,
}

type Patches = SmallVec<[Patch; 2]>;

/// The neighbours of each site.
type Table = Arc<[Patches]>;

/// A table for each choice of absolute directions that the description has made so far.
#[derive(Default)]
struct Tables(FxHashMap<(SiteType, Arc<[Direction]>), Table>);

/// Which sites of the board are next to which.
#[derive(Clone)]
pub(crate) struct Links {
    pub(crate) space: Space,
    directions: Directions,
    /// Empty if the directions depend on the position.
    table: Table,
    /// The same on a board of one word, and otherwise empty.
    masks: Arc<[u64]>,
    span: Span,
}

impl Links {
    /// The links in some directions, by default `Adjacent`.
    pub(crate) fn new(b: &mut Builder, site_type: Option<SiteType>, directions: Option<Directions>) -> Self {
        let (space, directions) = (b.space(site_type), Directions::or_adjacent(directions));
        let table = match &directions {
            Directions::Absolute(absolute) => table_of(b, space, absolute),
            _ => Arc::default(),
        };
        let masks = table
            .iter()
            .filter(|_| space.len() <= 64)
            .map(|patches| patches.first().map_or(0, |patch| patch.bits))
            .collect();
        Self { space, directions, table, masks, span: b.span() }
    }

    /// The sites next to the site of an outlook. One that is not on the board has none.
    pub(crate) fn seen_from(&self, ctx: &mut Ctx, outlook: Outlook) -> SiteSet {
        let mut found = self.no_sites(ctx);
        self.each_patch_from(ctx, outlook, |_, patch| found.words_mut()[patch.word] |= patch.bits);
        found
    }

    /// The sites outside a group that are next to it.
    pub(crate) fn border(&self, ctx: &mut Ctx, group: &SiteSet) -> SiteSet {
        let mut border = self.no_sites(ctx);
        ctx.spend(2 * group.cost());
        let words = border.words_mut();
        for site in group.iter() {
            self.each_patch(ctx, site, |_, patch| words[patch.word] |= patch.bits);
        }
        border.subtract(group.words());
        border
    }

    /// A site and all that can be reached from it through `members`. It is empty if the site is not on the board.
    pub(crate) fn group_among(&self, ctx: &mut Ctx, start: i32, members: &SiteSet) -> SiteSet {
        let members = members.words();
        if self.space.is_on_board(start) && !self.masks.is_empty() {
            let (open, mut group, mut frontier) = (members.first().copied().unwrap_or(0), 1 << start, 1u64 << start);
            while frontier != 0 {
                let entered = self.masks[frontier.trailing_zeros() as usize] & open & !group;
                (group, frontier) = (group | entered, frontier & (frontier - 1) | entered);
            }
            ctx.charge(8 + group.count_ones() as usize, &self.span);
            return SiteSet::from_words(&[group]);
        }
        self.flood(ctx, start, |_, _, patch| members.get(patch.word).map_or(0, |word| word & patch.bits))
    }

    /// Whether the group of like pieces on a site has an empty neighbour, where that is quick to tell.
    pub(crate) fn has_liberty(&self, ctx: &Ctx, start: i32) -> Option<bool> {
        let (pieces, what) = (&ctx.state.pieces, ctx.piece(self.space, start).what);
        (what != 0).then(|| {
            self.breathes(ctx, start, pieces.topped_by(self.space, what.into()), pieces.occupied(self.space))
        })?
    }

    /// The group of a site among `members`, unless it `escapes` by the neighbours of one. The links must be fixed.
    #[inline]
    fn enclosed(&self, ctx: &Ctx, start: i32, members: &[u64], escapes: impl Fn(Patch) -> bool) -> Option<SiteSet> {
        if self.table[start as usize].iter().any(|&patch| escapes(patch)) {
            return None;
        }
        let (mut found, mut waiting) = (self.no_sites(ctx), SmallVec::<[u32; 128]>::new());
        found.insert(start);
        let (group, mut next) = (found.words_mut(), Some(start as u32));
        while let Some(site) = next {
            ctx.spend(8);
            for &patch in &self.table[site as usize] {
                if escapes(patch) {
                    return None;
                }
                let entered = patch.bits & members[patch.word] & !group[patch.word];
                group[patch.word] |= entered;
                Bits::new(&[entered]).for_each(|bit| waiting.push(64 * patch.word as u32 + bit as u32));
            }
            next = waiting.pop();
        }
        Some(found)
    }

    /// Whether the group of a site among `members` is next to a site that is not `occupied`, if the links are fixed.
    #[inline]
    pub(crate) fn breathes(&self, ctx: &Ctx, start: i32, members: &[u64], occupied: &[u64]) -> Option<bool> {
        self.table.get(start as usize)?;
        Some(self.enclosed(ctx, start, members, |patch| patch.bits & !occupied[patch.word] != 0).is_none())
    }

    /// Like [`Self::group_among`], where `joins` is asked about a member and a site next to it, in that order.
    pub(crate) fn group_where(
        &self,
        ctx: &mut Ctx,
        start: i32,
        mut joins: impl FnMut(&mut Ctx, i32, i32) -> bool,
    ) -> SiteSet {
        self.flood(ctx, start, |ctx, member, Patch { word, bits }| {
            let sites = [bits];
            let joining = Bits::new(&sites).filter(|bit| joins(ctx, member, word as i32 * 64 + bit));
            joining.fold(0, |admitted, bit| admitted | 1 << bit)
        })
    }

    /// Visits the groups that `grow` finds from some seeds, by rising seed. Seeds in an earlier group are skipped.
    pub(crate) fn each_group<'a>(
        &self,
        ctx: &mut Ctx<'a>,
        seeds: &SiteSet,
        mut grow: impl FnMut(&mut Ctx<'a>, i32) -> SiteSet,
        mut visit: impl FnMut(&mut Ctx<'a>, &SiteSet),
    ) {
        let mut seen = self.no_sites(ctx);
        ctx.spend(seeds.cost());
        for seed in seeds.iter().take_while(|&seed| self.space.is_on_board(seed)) {
            if !seen.contains(seed) {
                let group = grow(ctx, seed);
                seen.unite(group.words());
                visit(ctx, &group);
            }
        }
    }

    /// Grows a group from a site. `admit` picks those that join it from some new neighbours of a member.
    #[inline]
    fn flood(&self, ctx: &mut Ctx, start: i32, mut admit: impl FnMut(&mut Ctx, i32, Patch) -> u64) -> SiteSet {
        let mut found = self.no_sites(ctx);
        if !self.space.is_on_board(start) {
            return found;
        }
        found.insert(start);
        let mut unexplored = found.clone();
        let (group, frontier) = (found.words_mut(), unexplored.words_mut());
        while let Some(word) = frontier.iter().position(|&bits| bits != 0) {
            let members = [std::mem::take(&mut frontier[word])];
            if !ctx.burn(members[0].count_ones() as usize + word / 32, self.span) {
                break;
            }
            for member in Bits::new(&members).map(|bit| word as i32 * 64 + bit) {
                self.each_patch(ctx, member, |ctx, Patch { word, bits }| {
                    let admitted = admit(ctx, member, Patch { word, bits: bits & !group[word] });
                    group[word] |= admitted;
                    frontier[word] |= admitted;
                });
            }
        }
        found
    }

    #[inline]
    fn each_patch(&self, ctx: &mut Ctx, site: i32, visit: impl FnMut(&mut Ctx, Patch)) {
        self.each_patch_from(ctx, Outlook { space: self.space, site, facing: None, rotation: None }, visit);
    }

    #[inline]
    fn each_patch_from(&self, ctx: &mut Ctx, outlook: Outlook, mut visit: impl FnMut(&mut Ctx, Patch)) {
        let site = outlook.site;
        if let Some(patches) = self.table.get(site as usize) {
            patches.iter().for_each(|&patch| visit(ctx, patch));
        } else if self.space.is_on_board(site) {
            let directions = self.directions.resolve(ctx, outlook);
            patches_of(ctx.board(), self.space, site as u32, &directions).iter().for_each(|&patch| visit(ctx, patch));
        }
    }

    /// An empty set with a word for every site of the board.
    #[inline]
    fn no_sites(&self, ctx: &Ctx) -> SiteSet {
        ctx.spend(4 + self.space.len() / 64);
        SiteSet::filled(self.space.len().div_ceil(64), 0)
    }
}

fn table_of(b: &mut Builder, space: Space, directions: &Arc<[Direction]>) -> Table {
    let key = (space.site_type, Arc::clone(directions));
    if let Some(table) = b.shared::<Tables>().0.get(&key) {
        return Arc::clone(table);
    }
    let sites = (0..space.len() as u32).take_while(|_| b.spend(64 + 16 * directions.len()));
    let table: Table = sites.map(|site| patches_of(b.board(), space, site, directions)).collect();
    b.shared::<Tables>().0.insert(key, Arc::clone(&table));
    table
}

fn patches_of(board: &Topology, space: Space, site: u32, directions: &[Direction]) -> Patches {
    let mut patches = Patches::new();
    for &next in directions.iter().flat_map(|&direction| board.steps(space.site_type, site, direction)) {
        let (word, bits) = (next as usize / 64, 1 << (next % 64));
        match patches.iter_mut().find(|patch| patch.word == word) {
            Some(patch) => patch.bits |= bits,
            None => patches.push(Patch { word, bits }),
        }
    }
    patches
}

impl Ctx<'_> {
    /// The sites of the board that hold nothing.
    #[inline]
    pub(crate) fn vacant_sites(&self, space: Space) -> SiteSet {
        let mut sites = space.board_sites();
        sites.subtract(self.state.pieces.occupied(space));
        sites
    }

    /// The sites whose top piece is of the same component as that on `site`, or the empty ones if it is empty.
    #[inline]
    pub(crate) fn sites_like(&self, space: Space, site: i32) -> SiteSet {
        match self.piece(space, site).what {
            0 => self.vacant_sites(space),
            what => SiteSet::from_words(self.state.pieces.topped_by(space, what.into())),
        }
    }

    /// The sites where one of some owners has a piece at any level. Hands are among those of the default space only.
    pub(crate) fn sites_holding(&self, space: Space, owners: Players) -> SiteSet {
        let pieces = &self.state.pieces;
        let mut sites = SiteSet::new();
        if pieces.is_stacking() {
            let holds = |slot| self.stack(slot).iter().any(|piece| owners.contains(piece.who.into()));
            sites.unite(pieces.occupied(space));
            sites.retain(|site| space.slot(site).is_some_and(holds));
        } else {
            Bits::new(&[owners.0.into()]).for_each(|owner| sites.unite(pieces.owned_by(space, owner)));
        }
        sites
    }
}
