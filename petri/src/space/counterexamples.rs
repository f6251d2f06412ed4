//! The nearest marking with each kind of defect.

use super::properties::Condensed;
use super::store::Window;
use super::{Counterexample, Defect, StateSpace};

/// Proof that a place is unbounded is sought among this many of the nearest markings, and this far back from each.
const SEARCHED_FOR_GROWTH: (u32, usize) = (5000, 100);

impl StateSpace<'_> {
    /// Whether each marking wins, if there is a goal or a final marking.
    pub(super) fn winning(&self) -> Option<Vec<bool>> {
        let (skin, mut window) = (&self.net.skin, Window::new(self.net));
        let places = match skin.goals.iter().any(|goal| goal.is_exact) {
            true => Vec::from_iter(0..self.net.places.len()),
            false => skin.goals.iter().flat_map(|goal| &goal.demands).map(|(place, _)| *place).collect(),
        };
        let wins = |state| {
            self.store.spread(state, &mut window.bags);
            skin.winners(window.unpack(&self.store, places.iter().copied())) != 0
        };
        (!skin.goals.is_empty()).then(|| (0..self.states()).map(wins).collect())
    }

    /// A marking with all the tokens of an earlier one on its way and more, with that one and a place that has grown.
    ///
    /// The firings between the two can be repeated for ever, unless more tokens or a later time can disable a transition.
    fn growth(&self) -> Option<(u32, u32, usize)> {
        let transitions = &self.net.transitions;
        if self.net.is_timed()
            || transitions
                .iter()
                .any(|transition| !transition.is_plain() || transition.rule.priority != transitions[0].rule.priority)
        {
            return None;
        }
        let (mut later, mut earlier) = (vec![0; self.net.places.len()], vec![0; self.net.places.len()]);
        (1..self.states().min(SEARCHED_FOR_GROWTH.0)).find_map(|state| {
            self.store.spread(state, &mut later);
            self.ancestry(state).skip(1).take(SEARCHED_FOR_GROWTH.1).find_map(|ancestor| {
                self.store.spread(ancestor, &mut earlier);
                let mut changed = (0..later.len()).filter(|&place| later[place] != earlier[place]).peekable();
                let first = *changed.peek()?;
                let has_grown = |place: usize| {
                    let mut piles = self.store.piles(later[place]);
                    self.store
                        .piles(earlier[place])
                        .all(|[token, count]| piles.any(|pile| pile[0] == token && pile[1] >= count))
                };
                changed.all(has_grown).then_some((state, ancestor, first))
            })
        })
    }
}

impl Condensed<'_> {
    pub(super) fn counterexamples(&self, deaths: &[Option<u32>], winning: Option<&[bool]>) -> Vec<Counterexample> {
        let (space, mut counterexamples) = (self.space, Vec::new());
        let mut note = |kind, state: Option<u32>, description: &str| {
            counterexamples.extend(state.map(|state| Counterexample {
                kind,
                description: description.into(),
                node: state + 1,
                path: space.path(state),
                marking: space.holdings(state),
            }));
        };
        let wins = |state: u32| winning.is_some_and(|winning| winning[state as usize]);
        let out_of_reach = |goal: &dyn Fn(u32) -> bool| {
            self.reachable(|state| goal(state).into()).position(|bits| bits == 0).map(|at| at as u32)
        };

        let dead = (0..space.states()).find(|&state| space.is_dead(state) && !wins(state));
        note(Defect::Deadlock, dead, "nothing is enabled");
        let is_trap =
            |members: &&[u32]| !space.is_dead(members[0]) && !members.iter().any(|&state| state == 0 || wins(state));
        let trap = self.terminal().filter(is_trap).flatten().copied().min();
        note(Defect::Trap, trap, "the net goes round for ever among markings that it cannot leave");
        note(Defect::Unwinnable, winning.and_then(|_| out_of_reach(&wins)), "no winning marking can be reached");
        let lost = deaths
            .iter()
            .enumerate()
            .filter_map(|(transition, death)| Some((death.filter(|&state| state > 0)?, transition)))
            .min();
        if let Some((state, transition)) = lost {
            let description = format!("{} can never fire again", space.net.transitions[transition].full_name);
            note(Defect::LostTransition, Some(state), &description);
        }
        note(Defect::NoReturn, out_of_reach(&|state| state == 0), "the initial marking cannot be reached again");
        if let Some((state, ancestor, place)) = space.cut.and_then(|_| space.growth()) {
            let firings = space.ancestry(state).take_while(|&earlier| earlier != ancestor).count();
            let repeated = if firings == 1 { "firing".into() } else { format!("{firings} firings") };
            let name = space.net.place_instances.iter().find(|(_, own)| *own == place).map_or("", |(name, _)| name);
            note(
                Defect::Unbounded,
                Some(state),
                &format!("the last {repeated} can be repeated for ever, adding tokens to {name}"),
            );
        }
        counterexamples
    }
}
