//! A net as a game: turns, endings, and the trait that agents play through.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use ludii_agents::{Advice, Chance, Outcome, Result, Rules};

use crate::limits::{MAX_FIRINGS, MAX_MARKING_PARTS};
use crate::marking::{Bag, Pile, parts, too_large};
use crate::ml::{Machine, Permission, Uses, Value, World};
use crate::net::{Binding, Placed, Transition, next_firing};
use crate::{Net, fuel};

/// A marking, and how far the game has come.
#[derive(Clone, Debug, Default)]
pub struct State {
    pub(crate) marking: Vec<Bag>,
    /// The [`parts`] of the marking.
    parts: usize,
    /// The binding elements that have their tokens, in the order of their transitions.
    enabled: Vec<Arc<Element>>,
    /// The time of the last firing.
    clock: Value,
    /// The time of the next.
    now: Value,
    references: Arc<Vec<Value>>,
    firings: usize,
    /// The player whose turn it is, counted from 0.
    turn: usize,
    /// As bits.
    winners: u32,
}

impl State {
    /// The number of firings so far.
    pub fn firings(&self) -> usize {
        self.firings
    }

    /// The model time of the last firing, which is 0 at the start and in a net without time.
    pub fn time(&self) -> f64 {
        self.clock.real()
    }

    /// The model time at which the next transition fires.
    pub(crate) fn next_time(&self) -> f64 {
        self.now.real()
    }

    /// What the inscriptions of the next firing see.
    fn world(&self) -> World {
        let mut world = World::default();
        (world.clock, world.step, world.references) =
            (self.now.clone(), Some(self.firings), Arc::clone(&self.references));
        world
    }

    /// The same marking with the turn of another player, who is passed over if they cannot move.
    #[must_use]
    pub fn with_mover(&self, player: usize) -> Self {
        Self { turn: player.saturating_sub(1), ..self.clone() }
    }
}

/// A transition with a binding.
#[derive(Debug)]
pub(crate) struct Element {
    pub(crate) transition: usize,
    pub(crate) binding: Binding,
    priority: i64,
    /// The players whose move it is, as bits. With none it is anybody's move.
    pub(crate) owners: u32,
}

impl Element {
    /// Whether a player, counted from 0, may fire it.
    fn is_open_to(&self, player: usize) -> bool {
        self.owners == 0 || self.owners.checked_shr(player as u32).is_some_and(|owners| owners & 1 == 1)
    }
}

/// A list of the binding elements that may fire, and the world that they would fire in.
#[derive(Clone, Debug, Default)]
pub struct Moves(pub(crate) Vec<Arc<Element>>, pub(crate) World);

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// A winning marking of the skin, or a final marking of the net, has been reached.
    Won,
    /// Nothing is enabled.
    Dead,
    /// There have been [`MAX_FIRINGS`].
    CutOff,
}

impl Net {
    /// Why the game is over, or `None` while it goes on.
    pub fn ending(&self, state: &State) -> Option<Ending> {
        match state {
            State { winners: 1.., .. } => Some(Ending::Won),
            State { enabled, .. } if enabled.is_empty() => Some(Ending::Dead),
            State { firings: MAX_FIRINGS.., .. } => Some(Ending::CutOff),
            _ => None,
        }
    }

    /// Whether the game is won by a final marking of the net's own file, and not by a goal of its skin.
    pub fn is_final(&self, state: &State) -> bool {
        state.winners != 0 && self.skin.goals.iter().all(|goal| goal.is_exact)
    }

    /// Lists the moves of a player whether or not it is their turn, or everybody's, and gives their number.
    pub fn moves_of(&self, state: &State, player: Option<usize>, moves: &mut Moves) -> Result<usize> {
        let is_theirs =
            |element: &&Arc<Element>| player.is_none_or(|player| element.is_open_to(player.wrapping_sub(1)));
        let goes_on = self.ending(state).is_none();
        moves.0.clear();
        moves.0.extend(enabled(state).filter(|element| goes_on && is_theirs(element)).cloned());
        moves.1 = state.world();
        Ok(moves.0.len())
    }

    /// Lists all that the net lets fire, even once the game is over, and gives the number.
    pub fn enabled(&self, state: &State, moves: &mut Moves) -> usize {
        moves.0.clear();
        moves.0.extend(enabled(state).cloned());
        moves.1 = state.world();
        moves.0.len()
    }

    /// The player who makes a listed move: the first who may, from the one whose turn it is.
    pub fn player_of(&self, state: &State, moves: &Moves, index: usize) -> usize {
        self.in_turn(state).find(|&player| moves.0[index].is_open_to(player)).unwrap_or(0) + 1
    }

    /// A binding element as records store it.
    pub(crate) fn text_of(&self, Element { transition, binding, .. }: &Element) -> String {
        let transition = &self.transitions[*transition];
        match transition.assignments(&binding.values, u64::MAX) {
            none if none.is_empty() => transition.full_name.clone(),
            assignments => format!("{} {{{assignments}}}", transition.full_name),
        }
    }

    /// The players, counted from 0, from the one whose turn it is.
    fn in_turn(&self, state: &State) -> impl Iterator<Item = usize> {
        let (players, turn) = (self.players(), state.turn);
        (0..players).map(move |later| (turn % players + later) % players)
    }

    /// The owners of the tokens that a binding takes, as bits. Of several, those whose tokens stay put give way.
    fn owners(&self, transition: &Transition, binding: &Binding, world: &World) -> u32 {
        let owners = |kept: &[Placed]| {
            let moved = binding.taken.iter().filter(|tokens| kept.binary_search(tokens).is_err());
            let owners = moved.filter_map(|(place, (token, _))| self.skin.owner(*place, token));
            owners.fold(0, |owners: u32, owner| owners | 1 << (owner - 1))
        };
        match owners(&[]) {
            one if one.count_ones() < 2 => one,
            all => Some(owners(&sorted(transition.foreseen(&binding.values, world))))
                .filter(|&some| some != 0)
                .unwrap_or(all),
        }
    }

    /// Finds the bindings of some transitions, which are in order, anew.
    fn refresh(
        &self,
        state: &mut State,
        stale: &[usize],
        machine: &mut Machine,
        chance: &mut impl Chance,
    ) -> Result<()> {
        state.enabled.retain(|element| stale.binary_search(&element.transition).is_err());
        for &index in stale {
            let transition = &self.transitions[index];
            if transition.rule.enabling_uses.has(Uses::CHANCE) {
                machine.world.seed(chance);
            }
            state.enabled.extend(transition.bindings(&state.marking, machine)?.into_iter().map(|binding| {
                let owners = self.owners(transition, &binding, &machine.world);
                Arc::new(Element { transition: index, binding, priority: transition.rule.priority, owners })
            }));
        }
        state.enabled.sort_by_key(|element| element.transition);
        state.now = next_firing(&state.clock, state.enabled.iter().map(|element| &element.binding));
        state.winners = self.skin.winners(&state.marking) & ((1 << self.players()) - 1);
        Ok(())
    }
}

/// Of the elements that are ready first, those with the highest priority.
fn enabled(state: &State) -> impl Iterator<Item = &Arc<Element>> {
    let ready = state.enabled.iter().filter(|element| element.binding.is_ready(&state.now));
    let highest = ready.clone().map(|element| element.priority).min();
    ready.filter(move |element| Some(element.priority) == highest)
}

fn sorted(mut tokens: Vec<Placed>) -> Vec<Placed> {
    tokens.sort_unstable();
    tokens
}

/// Of some sorted tokens, those on a place.
fn on(tokens: &[Placed], place: usize) -> impl Iterator<Item = &Pile> {
    let later = &tokens[tokens.partition_point(|(own, _)| *own < place)..];
    later.iter().take_while(move |(own, _)| *own == place).map(|(_, pile)| pile)
}

fn hash(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Players take turns, and one who cannot move is passed over. [`apply`](Rules::apply) takes any enabled move, though.
impl Rules for Net {
    type State = State;
    type Moves = Moves;
    type History = State;

    fn name(&self) -> &str {
        &self.name
    }

    fn players(&self) -> usize {
        self.skin.players.len()
    }

    fn start(&self, chance: &mut impl Chance) -> Result<State> {
        fuel::refill();
        let mut machine = Machine::new(self.world.clone());
        machine.world.step = Some(0);
        let (marking, World { clock, references, .. }) = (self.draw_marking(&mut machine, chance)?, self.world.clone());
        let parts = parts(marking.iter().flat_map(Bag::piles));
        let mut state = State { marking, parts, clock, references, ..State::default() };
        self.refresh(&mut state, &Vec::from_iter(0..self.transitions.len()), &mut machine, chance)?;
        Ok(state)
    }

    fn mover(&self, state: &State) -> Option<usize> {
        let can_move = |&player: &usize| enabled(state).any(|element| element.is_open_to(player));
        self.in_turn(state).find(can_move).filter(|_| self.ending(state).is_none()).map(|player| player + 1)
    }

    fn legal_moves(&self, state: &State, moves: &mut Moves) -> Result<usize> {
        self.moves_of(state, self.mover(state), moves)
    }

    fn apply(&self, state: &mut State, moves: &Moves, index: usize, chance: &mut impl Chance) -> Result<()> {
        fuel::refill();
        let (Element { transition, binding, .. }, mut machine) = (&*moves.0[index], Machine::new(state.world()));
        let transition = &self.transitions[*transition];
        if transition.rule.firing_uses.has(Uses::CHANCE) {
            machine.world.seed(chance);
        }
        machine.world.permission = Permission::Assign;
        let given = sorted(transition.given(&binding.values, &mut machine)?);
        let taken = sorted(binding.taken_at(&state.marking, &state.now));
        let mut touched = Vec::from_iter(taken.iter().chain(&given).map(|(place, _)| *place));
        touched.extend(&transition.resets);
        touched.sort_unstable();
        touched.dedup();
        let (mut stale, is_assigned) = (Vec::new(), !Arc::ptr_eq(&state.references, &machine.world.references));
        let has_changed =
            |&&watcher: &&usize| is_assigned || self.transitions[watcher].rule.enabling_uses.has(Uses::CLOCK);
        stale.extend(self.watchers.iter().filter(has_changed));
        // A binding that chance has made is good for one firing.
        stale.extend(transition.rule.enabling_uses.has(Uses::CHANCE).then_some(moves.0[index].transition));
        for place in touched {
            let bag = if transition.empties(place) {
                Bag::new(on(&given, place).cloned().collect())
            } else {
                state.marking[place].changed(on(&taken, place), on(&given, place))
            };
            let bag = bag.map_err(|fault| transition.rule.site.error(fault))?;
            if bag != state.marking[place] {
                stale.extend(&self.places[place].readers);
                state.parts = state.parts + parts(bag.piles()) - parts(state.marking[place].piles());
                state.marking[place] = bag;
            }
        }
        if state.parts > MAX_MARKING_PARTS {
            return Err(transition.rule.site.limit(too_large()).into());
        }
        stale.sort_unstable();
        stale.dedup();
        (state.turn, state.firings) = (self.player_of(state, moves, index), state.firings + 1);
        (state.clock, state.references) = (state.now.clone(), Arc::clone(&machine.world.references));
        (machine.world.step, machine.world.permission) = (Some(state.firings), Permission::Read);
        self.refresh(state, &stale, &mut machine, chance)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let (ending, players, winners) = (self.ending(state)?, self.players(), state.winners.count_ones() as usize);
        let others = if players == 1 { 0.0 } else { (winners + 1 + players) as f64 / 2.0 };
        let rank = |player: usize| if state.winners >> player & 1 == 1 { 1.0 } else { others };
        Some(Outcome::new((0..players).map(rank), ending == Ending::CutOff))
    }

    fn key(&self, state: &State) -> u64 {
        let drawn = state
            .enabled
            .iter()
            .filter(|element| self.transitions[element.transition].rule.enabling_uses != Uses::NOTHING);
        let drawn = Vec::from_iter(drawn.map(|element| (element.transition, &element.binding.values)));
        hash((&state.marking, self.mover(state), &state.clock, &state.references, drawn))
    }

    fn observe(&self, state: &State, _: usize) -> Result<serde_json::Value> {
        Ok(
            serde_json::json!({"marking": self.describe(&state.marking), "sprites": self.sprites(state), "firings": state.firings, "time": state.time()}),
        )
    }

    fn move_labels(&self, _: &State, moves: &Moves) -> Vec<String> {
        (0..moves.0.len()).map(|index| self.firing(moves, index).label).collect()
    }

    fn move_texts(&self, _: &State, moves: &Moves) -> Vec<String> {
        moves.0.iter().map(|element| self.text_of(element)).collect()
    }

    fn move_signature(&self, _: &State, moves: &Moves, index: usize) -> u64 {
        hash((moves.0[index].transition, &moves.0[index].binding.values))
    }

    fn begin(&self, chance: &mut impl Chance) -> Result<State> {
        self.start(chance)
    }

    fn advance(&self, history: &mut State, moves: &Moves, index: usize, chance: &mut impl Chance) -> Result<()> {
        self.apply(history, moves, index, chance)
    }

    fn position<'a>(&self, history: &'a State) -> &'a State {
        history
    }
}

/// Where no marking wins there is nothing to search for, so the computer's levels fire at random.
impl Advice for Net {
    fn strategies(&self) -> Vec<String> {
        Vec::from_iter(self.skin.goals.is_empty().then(|| "wander".into()))
    }

    fn recommended_strategy(&self) -> Option<usize> {
        self.skin.goals.is_empty().then_some(0)
    }

    fn preferred_moves(&self, _: usize, _: f64, _: &State, moves: &Moves) -> Result<Vec<usize>> {
        Ok((0..moves.0.len()).collect())
    }
}
