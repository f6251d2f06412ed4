//! Finds the bindings in which a transition is enabled, and the tokens that they take.

use rustc_hash::FxHashMap;

use super::Transition;
use super::rule::{Choice, Stage};
use crate::error::{Site, excerpt};
use crate::limits::MAX_BINDINGS;
use crate::marking::{Bag, Pile, total};
use crate::ml::{Fault, Machine, Value};
use crate::{Error, Result, fuel};

/// Tokens on a place of the net.
pub(crate) type Placed = (usize, Pile);

/// Values for the variables of a transition, in which it is enabled.
#[derive(Debug)]
pub(crate) struct Binding {
    pub(crate) values: Vec<Value>,
    /// Without time stamps, since those that it takes depend on when it fires.
    pub(crate) taken: Vec<Placed>,
    /// How early each of those may be taken. The list ends with the last that may.
    pub(super) leads: Vec<Value>,
    /// The time from which it may fire, if it takes timed tokens.
    pub(crate) ready: Option<Value>,
}

impl Transition {
    /// The bindings that have their tokens, ready or not, in the order of their values.
    pub(super) fn search(&self, marking: &[Bag], machine: &mut Machine) -> Result<Vec<Binding>> {
        let inhibits = |&(place, threshold): &(usize, u64)| marking[self.places[place]].holds_at_least(threshold);
        if self.needs.iter().any(|&place| marking[place].is_empty()) || self.rule.inhibitors.iter().any(inhibits) {
            return Ok(Vec::new());
        }
        let values = vec![Value::UNIT; self.rule.variables.len()];
        let (taken, reserved, piles, found) = Default::default();
        let mut search = Search { transition: self, marking, machine, values, bound: 0, taken, reserved, piles, found };
        search.choose(&self.rule.stages, None)?;
        let mut found = search.found;
        found.sort_unstable_by(|one, other| one.values.cmp(&other.values));
        found.dedup_by(|one, other| one.values == other.values);
        Ok(found)
    }

    /// Whether it has neither inhibitor nor reset arcs.
    pub(crate) fn is_plain(&self) -> bool {
        self.rule.inhibitors.is_empty() && self.resets.is_empty()
    }

    pub(crate) fn empties(&self, place: usize) -> bool {
        self.resets.binary_search(&place).is_ok()
    }

    /// Some of the variables with their values, as in `n=1, d="A"`.
    pub(crate) fn assignments(&self, values: &[Value], bound: u64) -> String {
        let bound = bound & !self.rule.results;
        let variables = self.rule.variables.iter().zip(values).enumerate().filter(|(slot, _)| bound >> slot & 1 == 1);
        let mut assignments: Vec<_> =
            variables.map(|(_, (variable, value))| (&variable.name, variable.colour.show(value))).collect();
        assignments.sort_by_key(|&(name, _)| name);
        Vec::from_iter(assignments.iter().map(|(name, value)| format!("{name}={value}"))).join(", ")
    }

    pub(super) fn failure(&self, site: &Site, fault: &str, values: &[Value], bound: u64) -> Error {
        if fuel::is_spent() {
            return site.limit(fault);
        }
        match self.assignments(values, bound) {
            none if none.is_empty() => site.error(fault),
            some => site.error(format!("{fault}, with {}", excerpt(&some))),
        }
    }
}

/// An evaluation that failed. It counts only if nothing else rules the binding out, so the order of checks is immaterial.
type Failure<'a> = Option<(&'a Site, Fault)>;

struct Search<'a> {
    transition: &'a Transition,
    marking: &'a [Bag],
    machine: &'a mut Machine,
    values: Vec<Value>,
    /// The variables that have their values, as bits.
    bound: u64,
    /// Each as a place, the position of a value's first pile on it, a number of its tokens, and how early they may go.
    taken: Vec<(usize, usize, u32, Value)>,
    /// The sum of what is taken of each value.
    reserved: FxHashMap<(usize, usize), u32>,
    piles: Vec<Pile>,
    found: Vec<Binding>,
}

impl<'a> Search<'a> {
    fn choose(&mut self, stages: &'a [Stage], failure: Failure<'a>) -> Result<()> {
        let (transition, marking) = (self.transition, self.marking);
        let Some(stage) = stages.first() else { return self.accept(failure) };
        match &stage.choice {
            Choice::None => self.check(stages, failure)?,
            Choice::Token(place, pattern) => {
                for alike in marking[transition.places[*place]].alike() {
                    self.burn(alike.len())?;
                    if pattern.matches(alike[0].0.unstamped(), &mut self.values) {
                        self.check(stages, failure.clone())?;
                    }
                }
            }
            Choice::Equal(pattern, other_side, site) => match self.machine.evaluate(other_side, &self.values) {
                Ok(value) if pattern.matches(&value, &mut self.values) => self.check(stages, failure)?,
                Ok(_) => {}
                Err(fault) => self.accept(failure.or(Some((site, fault))))?,
            },
            Choice::Member(variable) => {
                for member in transition.rule.variables[*variable].colour.members().unwrap_or_default() {
                    self.values[*variable] = member.clone();
                    self.check(stages, failure.clone())?;
                }
            }
        }
        Ok(())
    }

    /// Goes on to the next stage if the first one's choice passes its checks.
    fn check(&mut self, stages: &'a [Stage], mut failure: Failure<'a>) -> Result<()> {
        const STEPS_PER_CHOICE: usize = 4;
        self.burn(STEPS_PER_CHOICE + stages[0].tests.len())?;
        let (taken, bound) = (self.taken.len(), self.bound);
        if self.passes(&stages[0], &mut failure) {
            self.bound = stages[0].binds.iter().fold(bound, |bound, variable| bound | 1 << variable);
            self.choose(&stages[1..], failure)?;
        }
        for (place, pile, count, _) in self.taken.drain(taken..) {
            self.reserved.entry((place, pile)).and_modify(|reserved| *reserved -= count);
        }
        self.bound = bound;
        Ok(())
    }

    fn burn(&self, steps: usize) -> Result<()> {
        fuel::burn(steps).map_err(|fault| self.too_many(&fault))
    }

    fn too_many(&self, fault: &str) -> Error {
        self.transition.rule.site.limit(format!("there are too many bindings to try: {fault}"))
    }

    fn passes(&mut self, stage: &'a Stage, failure: &mut Failure<'a>) -> bool {
        let rule = &*self.transition.rule;
        let mut allows = |site: &'a Site, result: Result<bool, Fault>| {
            result.unwrap_or_else(|fault| {
                failure.get_or_insert((site, fault));
                true
            })
        };
        let holds =
            |value: Value| if let Value::List(all) = &value { all.iter().all(Value::is_true) } else { value.is_true() };
        let is_legal = |&variable: &usize| {
            let (colour, value) = (&rule.variables[variable].colour, &self.values[variable]);
            allows(&rule.site, fuel::burn(value.parts()).and_then(|()| colour.contains(value)))
        };
        (matches!(stage.choice, Choice::Member(_)) || stage.binds.iter().all(is_legal))
            && stage.tests.iter().all(|(test, site)| allows(site, self.machine.evaluate(test, &self.values).map(holds)))
            && stage.takes.iter().all(|&input| allows(&rule.inputs[input].1.site, self.take(input)))
    }

    /// Takes the tokens of an input, and tells whether its place has them besides those taken already.
    fn take(&mut self, input: usize) -> Result<bool, Fault> {
        let (place, term) = &self.transition.rule.inputs[input];
        let (place, bag) = (self.transition.places[*place], &self.marking[self.transition.places[*place]]);
        self.piles.clear();
        term.evaluate(self.machine, &self.values, &mut self.piles)?;
        let lead = term.delay.as_ref().map(|delay| self.machine.evaluate(&delay.code, &self.values)).transpose()?;
        for (value, count) in self.piles.drain(..) {
            let span = bag.span(&value);
            if span.is_empty() {
                return Ok(false);
            }
            let reserved = self.reserved.entry((place, span.start)).or_default();
            if count > total(&bag.piles()[span.clone()]) - *reserved {
                return Ok(false);
            }
            *reserved += count;
            self.taken.push((place, span.start, count, lead.clone().unwrap_or_default()));
        }
        Ok(true)
    }

    fn accept(&mut self, failure: Failure) -> Result<()> {
        if let Some((site, fault)) = failure {
            return Err(self.transition.failure(site, &fault, &self.values, self.bound));
        }
        if self.found.len() >= MAX_BINDINGS {
            return Err(self.transition.rule.site.limit(format!("it is enabled in more than {MAX_BINDINGS} bindings")));
        }
        const PARTS_PER_BINDING: usize = 4;
        // Tokens are shared with the marking, but the other side of an equation has been made anew.
        let equated = self.transition.rule.stages.iter().filter(|stage| matches!(stage.choice, Choice::Equal(..)));
        let made: usize = equated.flat_map(|stage| &stage.binds).map(|&variable| self.values[variable].parts()).sum();
        fuel::keep(PARTS_PER_BINDING + self.values.len() + self.taken.len() + made)
            .map_err(|fault| self.too_many(&fault))?;
        let value = |place: usize, pile: usize| self.marking[place].piles()[pile].0.unstamped().clone();
        let taken = self.taken.iter().map(|&(place, pile, count, _)| (place, (value(place, pile), count))).collect();
        let led = self.taken.iter().rposition(|(.., lead)| *lead != Value::UNIT).map_or(0, |last| last + 1);
        let leads = self.taken[..led].iter().map(|(.., lead)| lead.clone()).collect();
        self.found.push(Binding { values: self.values.clone(), taken, leads, ready: None });
        Ok(())
    }
}
