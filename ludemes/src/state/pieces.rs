//! The pieces on every site, with bitsets of who and what is where.

use std::hint::select_unpredictable;

use super::columns::Columns;
use super::journal::Undo;
use super::{State, mix};
use crate::equipment::Equipment;
use crate::equipment::space::{Slot, Space};

/// What a site, or one level of a stack, holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct Piece {
    /// The component; 0 for none.
    pub(crate) what: u16,
    /// The owner; 0 for nobody.
    pub(crate) who: u8,
    pub(crate) rotation: u8,
    /// An empty site can have a state too, in a game without stacks.
    pub(crate) state: u16,
    /// The size of the pile. For the top of a stack it is the stack's height.
    pub(crate) count: u16,
    pub(crate) value: i32,
    /// Who may not see what about this piece. It travels with the piece.
    pub(crate) hidden: u32,
}

impl Piece {
    pub(crate) const NONE: Self = Self { what: 0, who: 0, rotation: 0, state: 0, count: 0, value: 0, hidden: 0 };

    /// Whether this is an empty site without a mark.
    #[inline(always)]
    pub(crate) fn is_none(self) -> bool {
        let small = self.what | self.state | self.count | u16::from(self.who | self.rotation);
        u32::from(small) | self.value as u32 | self.hidden == 0
    }

    /// All but the value and the hidden marks, as one word.
    #[inline(always)]
    pub(crate) fn look(self) -> u64 {
        let low = u64::from(self.what) | u64::from(self.who) << 16 | u64::from(self.rotation) << 24;
        low | u64::from(self.state) << 32 | u64::from(self.count) << 48
    }

    /// The piece's share of the hash of a position. An empty site has none.
    #[inline]
    fn hash_at(self, place: u64) -> u64 {
        let word = self.look();
        let hash = mix(word ^ mix(place + 1 + ((self.value as u64) << 36)));
        select_unpredictable(word | self.value as u64 == 0, 0, hash)
    }
}

/// With no more slots than this, hashing them all once a move is cheaper than following each change, as in sowing.
const FEW_SLOTS: usize = 24;

/// With no more stacks than this, each is likely to grow, and begins with some room.
const FEW_STACKS: usize = 16;

/// Where the levels of one stack are kept.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub(super) start: u32,
    pub(super) capacity: u32,
}

/// See [`Pieces::stacks_from`].
#[derive(Clone, Copy)]
pub(crate) struct Stacks<'a> {
    tops: &'a [Piece],
    extents: &'a [Extent],
    levels: &'a [Piece],
}

impl Stacks<'_> {
    /// Whether a stack has a level, and `holds` of the component there. It takes no branch on either.
    #[inline(always)]
    pub(crate) fn has_at(self, stack: u32, level: usize, holds: impl Fn(u16) -> bool) -> bool {
        let is_there = level < self.tops[stack as usize].count.into();
        let index = (self.extents[stack as usize].start as usize).wrapping_add(level);
        is_there & holds(self.levels[select_unpredictable(is_there, index, 0)].what)
    }
}

/// The order of the bitsets of [`Pieces`]. The first is that of the occupied slots.
pub(crate) struct Row;

impl Row {
    pub(crate) const FIRST_OWNER: u32 = 1;

    pub(crate) fn first_component(players: usize) -> u32 {
        Self::FIRST_OWNER + players as u32 + 2
    }
}

#[derive(Debug, Default)]
pub(crate) struct Pieces {
    /// The pile, or a copy of the top of the stack, in each slot.
    pub(super) tops: Vec<Piece>,
    /// Rows of `words` words: the occupied slots, then the slots topped by each owner, then by each component.
    pub(super) rows: Vec<u64>,
    words: usize,
    owners: usize,
    /// One for each slot in a game with stacks, and otherwise empty.
    pub(super) extents: Vec<Extent>,
    /// The levels of all stacks. A stack that outgrows its extent moves to the end.
    pub(super) levels: Vec<Piece>,
    /// The hash of `tops`, kept up to date where the rules compare positions.
    hash: Option<u64>,
    pub(super) columns: Columns,
}

impl Pieces {
    pub(crate) fn new(equipment: &Equipment, players: usize, stacking: bool, hashed: bool) -> Self {
        let slots = equipment.slots_in_use();
        let (words, owners) = (slots.div_ceil(64), players + 2);
        let (stacks, capacity) = (if stacking { slots as u32 } else { 0 }, if slots <= FEW_STACKS { 8 } else { 0 });
        Self {
            tops: vec![Piece::NONE; slots],
            rows: vec![0; words * (1 + owners + equipment.components.len())],
            words,
            owners,
            extents: (0..stacks).map(|slot| Extent { start: slot * capacity, capacity }).collect(),
            levels: vec![Piece::NONE; (stacks * capacity) as usize],
            hash: (hashed && !stacking && slots > FEW_SLOTS).then_some(0),
            columns: Columns::default(),
        }
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.tops.clone_from(&source.tops);
        self.rows.clone_from(&source.rows);
        self.extents.clone_from(&source.extents);
        self.levels.clone_from(&source.levels);
        self.columns.copy_from(&source.columns);
        (self.words, self.owners, self.hash) = (source.words, source.owners, source.hash);
    }

    /// The least that the greatest heights of all stacks add up to. With what it has outgrown, a stack takes up to four
    /// times its height.
    pub(crate) fn room_needed(&self) -> usize {
        self.levels.len() / 4
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Piece>() * (self.tops.len() + self.levels.len()) + 8 * self.rows.len()
    }

    /// Drops the room that stacks have outgrown, which every copy of the position would carry.
    pub(crate) fn compact(&mut self) {
        let old = std::mem::take(&mut self.levels);
        for (extent, top) in self.extents.iter_mut().zip(&self.tops) {
            let stack = &old[extent.start as usize..][..top.count.into()];
            *extent = Extent { start: self.levels.len() as u32, capacity: top.count.into() };
            self.levels.extend_from_slice(stack);
        }
    }

    #[inline]
    pub(crate) fn is_stacking(&self) -> bool {
        !self.extents.is_empty()
    }

    /// Whether each change has to be entered in a hash.
    pub(crate) fn is_hashed(&self) -> bool {
        self.hash.is_some()
    }

    /// Gives the top level of a stack the state that its copy in the slot has.
    #[inline]
    pub(crate) fn copy_state_to_stack(&mut self, slot: Slot) {
        let (top, extent) = (&self.tops[slot.index()], self.extents[slot.index()]);
        if let Some(level) = usize::from(top.count).checked_sub(1) {
            self.levels[extent.start as usize + level].state = top.state;
        }
    }

    /// The top piece of every slot.
    #[inline]
    pub(crate) fn all_tops(&self) -> &[Piece] {
        &self.tops
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.tops.len()
    }

    pub(crate) fn words_per_row(&self) -> usize {
        self.words
    }

    pub(super) fn component_count(&self) -> usize {
        self.row_count() - 1 - self.owners
    }

    pub(crate) fn row_count(&self) -> usize {
        self.rows.len() / self.words.max(1)
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        (0..self.tops.len() as u32).map(Slot)
    }

    #[inline(always)]
    pub(crate) fn top(&self, slot: Slot) -> Piece {
        *self.tops.get(slot.index()).unwrap_or(&Piece::NONE)
    }

    /// The levels on a site from the bottom up. A pile is one level.
    #[inline(always)]
    pub(crate) fn stack(&self, slot: Slot) -> &[Piece] {
        let Some(top) = self.tops.get(slot.index()) else { return &[] };
        match self.extents.get(slot.index()) {
            Some(extent) => &self.levels[extent.start as usize..][..top.count.into()],
            None if top.what == 0 => &[],
            None => std::slice::from_ref(top),
        }
    }

    #[inline]
    pub(crate) fn height(&self, slot: Slot) -> i32 {
        let top = self.top(slot);
        if self.is_stacking() { top.count.into() } else { (top.what != 0).into() }
    }

    /// The piece at a level. In a game without stacks the level makes no difference.
    #[inline]
    pub(crate) fn at(&self, slot: Slot, level: i32) -> Piece {
        if self.is_stacking() { *self.stack(slot).get(level as usize).unwrap_or(&Piece::NONE) } else { self.top(slot) }
    }

    /// The stacks from a slot on, for a loop that looks at many of their levels. Some stack must have a piece.
    #[inline(always)]
    pub(crate) fn stacks_from(&self, first: Slot) -> Stacks<'_> {
        let tops = &self.tops[first.index()..];
        Stacks { tops, extents: &self.extents[first.index()..][..tops.len()], levels: &self.levels }
    }

    /// What [`State::remove_level`] left just above the top of a stack.
    #[inline(always)]
    pub(crate) fn leftover(&self, slot: Slot) -> Piece {
        let (extent, height) = (self.extents[slot.index()], u32::from(self.top(slot).count));
        if height < extent.capacity { self.levels[(extent.start + height) as usize] } else { Piece::NONE }
    }

    /// The sites that hold something, as the words of a site set. Hands are among those of the default space only.
    #[inline]
    pub(crate) fn occupied(&self, space: Space) -> &[u64] {
        self.row(space, 0)
    }

    /// The sites whose top piece belongs to `owner`. See [`Self::occupied`].
    #[inline]
    pub(crate) fn owned_by(&self, space: Space, owner: i32) -> &[u64] {
        if (owner as usize) < self.owners { self.row(space, 1 + owner as usize) } else { &[] }
    }

    /// The sites whose top piece is the component `what`. See [`Self::occupied`].
    #[inline]
    pub(crate) fn topped_by(&self, space: Space, what: i32) -> &[u64] {
        if what > 0 { self.row(space, 1 + self.owners + what as usize) } else { &[] }
    }

    #[inline]
    fn row(&self, space: Space, row: usize) -> &[u64] {
        let (start, words) = (row * self.words, space.words());
        self.rows.get(start + words.start..start + words.end).unwrap_or(&[])
    }

    /// The top pieces of a space's sites on the board.
    #[inline]
    pub(crate) fn on_board(&self, space: Space) -> &[Piece] {
        self.tops.get(space.board_slot(0).index()..).and_then(|tops| tops.get(..space.len())).unwrap_or(&[])
    }

    /// A hash of all the pieces.
    pub(crate) fn hash(&self) -> u64 {
        self.hash.unwrap_or_else(|| self.hash_from_scratch())
    }

    /// The ticks of fuel that [`Self::hash`] takes.
    pub(crate) fn cost_of_hash(&self) -> usize {
        if self.hash.is_some() { 0 } else { self.tops.len() + self.levels.len() }
    }

    pub(crate) fn hash_from_scratch(&self) -> u64 {
        if !self.is_stacking() {
            return self.slots().fold(0, |hash, slot| hash ^ self.top(slot).hash_at(slot.0.into()));
        }
        let levels = self
            .slots()
            .flat_map(|slot| self.stack(slot).iter().zip(0u64..).map(move |(piece, level)| (slot, level, piece)));
        levels.fold(0, |hash, (slot, level, piece)| hash ^ piece.hash_at(u64::from(slot.0) | level << 20))
    }

    #[inline(always)]
    pub(super) fn replace_top(&mut self, slot: Slot, new: Piece) {
        if self.hash.is_some() {
            self.rehash(slot, self.tops[slot.index()], new);
        }
        let old = std::mem::replace(&mut self.tops[slot.index()], new);
        self.enter_top(slot, old, new);
    }

    /// Brings the bitsets up to date with a new top piece. It takes no branch on what has changed.
    #[inline(always)]
    pub(super) fn enter_top(&mut self, slot: Slot, old: Piece, new: Piece) {
        let (word, bit, words) = (slot.index() / 64, slot.index() % 64, self.words);
        let rows = &mut self.rows[word..];
        rows[0] ^= u64::from((old.count == 0) != (new.count == 0)) << bit;
        // A site without a piece is entered in the row of the component 0, which nothing reads.
        let first_component = 1 + self.owners;
        for Piece { what, who, .. } in [old, new] {
            rows[select_unpredictable(what == 0, first_component, 1 + usize::from(who)) * words] ^= 1 << bit;
            rows[(first_component + usize::from(what)) * words] ^= 1 << bit;
        }
    }

    /// Makes a stack that has the room some levels higher or lower, or leaves its height, after `edit` has rearranged it.
    #[inline(always)]
    pub(super) fn edit_stack<T>(&mut self, slot: Slot, growth: i16, edit: impl FnOnce(&mut [Piece]) -> T) -> T {
        let (top, start) = (&mut self.tops[slot.index()], self.extents[slot.index()].start as usize);
        let (old, height) = (*top, top.count.wrapping_add_signed(growth));
        let stack = &mut self.levels[start..start + usize::from(if growth > 0 { height } else { old.count })];
        self.columns.forget();
        let result = edit(stack);
        *top = *stack.get(usize::from(height).wrapping_sub(1)).unwrap_or(&Piece::NONE);
        top.count = height;
        let new = Piece { what: top.what, who: top.who, count: height, ..Piece::NONE };
        self.enter_top(slot, old, new);
        result
    }

    /// Enters a piece in the bitsets, or takes it out again.
    #[inline(always)]
    fn toggle_piece(&mut self, slot: Slot, who: u8, what: u16) {
        let (word, bit, rows) = (slot.index() / 64, 1 << (slot.index() % 64), &mut self.rows[..]);
        rows[word] ^= bit;
        rows[(1 + usize::from(who)) * self.words + word] ^= bit;
        rows[(1 + self.owners + usize::from(what)) * self.words + word] ^= bit;
    }

    #[inline(always)]
    pub(super) fn relocate(&mut self, from: Slot, to: Slot) {
        let piece = std::mem::take(&mut self.tops[from.index()]);
        self.tops[to.index()] = piece;
        self.toggle_piece(from, piece.who, piece.what);
        self.toggle_piece(to, piece.who, piece.what);
    }

    #[inline(never)]
    fn rehash(&mut self, slot: Slot, old: Piece, new: Piece) {
        self.hash = self.hash.map(|hash| hash ^ old.hash_at(slot.0.into()) ^ new.hash_at(slot.0.into()));
    }
}

impl State {
    /// Replaces what a site holds, in a game without stacks.
    #[inline(always)]
    pub(crate) fn put(&mut self, slot: Slot, piece: Piece) {
        if self.is_looking_ahead() {
            self.journal.note(Undo::Top(slot, self.pieces.tops[slot.index()]));
        }
        self.pieces.replace_top(slot, piece);
    }

    /// Takes a lone piece to a site that holds nothing, not even a mark, in a game without stacks or a hash.
    #[inline(always)]
    pub(crate) fn relocate(&mut self, from: Slot, to: Slot) {
        self.journal.note(Undo::Relocated(from, to));
        self.pieces.relocate(from, to);
    }

    /// Changes the size of a pile that is not empty, and stays so.
    #[inline(always)]
    pub(crate) fn recount(&mut self, slot: Slot, count: u16) {
        self.amend(slot, Piece { count, ..self.pieces.tops[slot.index()] });
    }

    /// Like [`Self::put`], where the component and the owner stay, and so does whether the site is empty.
    #[inline(always)]
    pub(crate) fn amend(&mut self, slot: Slot, piece: Piece) {
        let old = std::mem::replace(&mut self.pieces.tops[slot.index()], piece);
        if self.pieces.hash.is_some() {
            self.pieces.rehash(slot, old, piece);
        }
        self.journal.note(Undo::Top(slot, old));
    }

    /// Changes the piece at a level, or the top one. In a game with stacks a level that holds no piece stays empty.
    pub(crate) fn modify(&mut self, slot: Slot, level: Option<i32>, change: impl FnOnce(&mut Piece)) {
        if !self.pieces.is_stacking() {
            let mut piece = self.pieces.top(slot);
            change(&mut piece);
            return self.put(slot, piece);
        }
        let height = self.pieces.stack(slot).len();
        let level = level.map_or(height.wrapping_sub(1), |level| level as usize);
        if let Some(&(mut piece)) = self.pieces.stack(slot).get(level) {
            change(&mut piece);
            self.write_level(slot, level, piece);
            self.set_height(slot, height);
        }
    }
}
