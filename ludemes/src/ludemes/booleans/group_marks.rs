//! Keeps track during random play of the regions that each group touches, rather than flooding one after each move.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use ludii_engine::passes::Pass;
use ludii_engine::site_set::{Bits, has_bit};
use rustc_hash::FxHashMap;

use crate::game::Game;
use crate::ludemes::ints::groups::Links;
use crate::ludemes::movement::paths::PerSite;
use crate::ludemes::regions::site_table::SiteTable;
use crate::play::memo::GroupMarks;
use crate::prelude::*;

/// The question which of some fixed regions a group touches. Rules with the same links share one, and so their marks.
pub(super) struct Marker {
    space: Space,
    steps: Arc<SiteTable>,
    /// At most 64. They are added to only while the game is compiled.
    regions: Mutex<Vec<SiteSet>>,
    tables: OnceLock<Option<Arc<Tables>>>,
    /// The number of the marks of the owner 0, after which come those of the others.
    first_marks: usize,
}

struct Tables {
    /// The neighbours of each site, as words of a set with their indices.
    neighbours: PerSite<(u32, u64)>,
    /// For each site, a bit for each region that it is in.
    regions: Box<[u64]>,
}

impl Marker {
    /// It is `None` if the links depend on the position.
    pub(super) fn shared(b: &mut Builder, links: &Links) -> Option<Arc<Self>> {
        let (steps, owners) =
            (Arc::clone(links.table().filter(|_| b.game.passes.has(Pass::Masking))?), b.players() + 2);
        let known = b.shared::<FxHashMap<usize, Arc<Self>>>();
        let (first_marks, regions, tables) = (known.len() * owners, Mutex::default(), OnceLock::new());
        let entry = known.entry(Arc::as_ptr(&steps).addr());
        Some(Arc::clone(entry.or_insert(Arc::new(Self { space: links.space, steps, regions, tables, first_marks }))))
    }

    fn regions(&self) -> MutexGuard<'_, Vec<SiteSet>> {
        self.regions.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes in some regions and gives their bits, if they are known before play and there is room for them.
    pub(super) fn watch(&self, regions: &[Region]) -> Option<u64> {
        let mut known = self.regions();
        (known.len() + regions.len() <= u64::BITS as usize).then_some(())?;
        let first = known.len();
        known.extend(regions.iter().map(|region| region.fixed().cloned()).collect::<Option<Vec<_>>>()?);
        Some((first..known.len()).fold(0, |bits, index| bits | 1 << index))
    }

    /// It takes links that go both ways.
    fn tabulate(&self, game: &Game) -> Option<Arc<Tables>> {
        let (sites, regions) = (self.space.len(), self.regions());
        game.affords(sites * (self.steps.cost() + sites / 8 + regions.len())).then_some(())?;
        let sets: Vec<SiteSet> = (0..sites as i32).map(|site| self.steps.entry(&game.equipment.board, site)).collect();
        let is_mutual = (0..).zip(&sets).all(|(site, set)| set.iter().all(|other| sets[other as usize].contains(site)));
        let bits = |site| regions.iter().rfold(0, |bits, region| bits << 1 | u64::from(region.contains(site)));
        let neighbours = PerSite::new(sites, |site| sets[site as usize].patches());
        is_mutual.then(|| Arc::new(Tables { neighbours, regions: (0..sites as i32).map(bits).collect() }))
    }

    /// How many of the `watched` regions the group on a site of the board touches, or `Off` if that is not known.
    ///
    /// `who` owns the piece there.
    pub(super) fn touched(&self, c: &Code, site: Value, who: Value, watched: u64) -> Value {
        let Some(tables) = self.tables.get_or_init(|| self.tabulate(c.game)).clone() else { return OFF.into() };
        let (space, first_marks) = (self.space, self.first_marks);
        c.intrinsic("touched", Effects::Reads, [site, who], move |ctx, [site, who]| {
            let Some(memo) = &mut ctx.memo else { return OFF };
            let marks = memo.group_marks(first_marks + who as usize, space.len());
            tables.update(marks, site, ctx.state.pieces.owned_by(space, who));
            marks.of(site).map_or(OFF, |marks| (marks & watched).count_ones() as i32)
        })
    }
}

impl Tables {
    #[inline(always)]
    fn update(&self, marks: &mut GroupMarks, site: i32, owned: &[u64]) {
        // Mostly the site in question is the one newcomer, and searching the words for it would be mispredicted.
        if !marks.has(site) && has_bit(owned, site) {
            self.join(marks, site as u32);
        }
        for (word, &owned) in owned.iter().enumerate().take(self.regions.len().div_ceil(64)) {
            let newcomers = marks.newcomers(word, owned);
            if newcomers != 0 {
                self.join_all(marks, word, newcomers);
            }
        }
    }

    #[inline(never)]
    fn join_all(&self, marks: &mut GroupMarks, word: usize, sites: u64) {
        Bits::new(&[sites]).for_each(|bit| self.join(marks, 64 * word as u32 + bit as u32));
    }

    /// A site in a hand is left out.
    #[inline(always)]
    fn join(&self, marks: &mut GroupMarks, site: u32) {
        if let Some(&regions) = self.regions.get(site as usize) {
            marks.join(site, regions, self.neighbours.at(site as i32));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::play::chance::Random;
    use crate::testing::Table;

    /// How often the first player wins, which the rules make the outcome of `condition`, in some random games.
    fn wins(play: &str, condition: &str) -> usize {
        let (game, start) = Table::of(&format!(
            r#"(game "Links" (players 2) (equipment {{(board (square 9)) (piece "Disc" Each)}}) (rules (play {play})
                (end {{(if {condition} (result P1 Win)) (if (>= (count Moves) 80) (result P2 Win))}})))"#
        ))
        .position();
        let is_won = |&seed: &u64| {
            let mut state = start.clone();
            game.playout(&mut state, &mut Random::new(seed)).expect("the rules have no fault");
            state.turn.moves < 80
        };
        (0..20).filter(is_won).count()
    }

    #[test]
    fn marks_agree_with_a_flood_also_when_pieces_leave() {
        let marked = "(is Connected 2 {(sites Top) (sites Bottom) (sites Left)})";
        let flooded = "(is Connected 2 {(difference (sites Top) (sites Empty)) (sites Bottom) (sites Left)})";
        let clearing = "(move Add (to (sites Empty)) (then (if (= (count Moves) 50) (remove (sites Row 4)))))";
        for play in ["(move Add (to (sites Empty)))", clearing] {
            assert!(wins(play, marked) > 10);
            assert_eq!(wins(play, &format!("(xor {marked} {flooded})")), 0);
        }
    }
}
