//! What a transition gives when it fires.

use super::terms::{Giver, check_legal};
use super::{Placed, Transition};
use crate::Result;
use crate::ml::{Fault, Machine, Permission, Value, World};

impl Transition {
    /// Runs the code segment, and gives the tokens that a binding puts on places.
    pub(crate) fn given(&self, values: &[Value], machine: &mut Machine) -> Result<Vec<Placed>> {
        let failure = |site, fault: Fault| self.failure(site, &fault, values, u64::MAX);
        let (mut values, mut giver, mut given) = (values.to_vec(), Giver::default(), Vec::new());
        machine.world.instance = self.instance;
        if let Some(action) = &self.rule.action {
            self.act(&mut values, machine).map_err(|fault| failure(&action.site, fault))?;
        }
        if let Some((delay, site)) = &self.rule.delay {
            giver.delay = machine.evaluate(&delay.code, &values).map_err(|fault| failure(site, fault))?;
        }
        for (place, colour, term) in &self.rule.outputs {
            let piles = giver.give(term, colour, machine, &values).map_err(|fault| failure(&term.site, fault))?;
            given.extend(piles.into_iter().map(|pile| (self.places[*place], pile)));
        }
        Ok(given)
    }

    /// What can be told of those tokens beforehand: neither their stamps, nor any that depend on chance or that fail.
    pub(crate) fn foreseen(&self, values: &[Value], world: &World) -> Vec<Placed> {
        let (mut machine, mut values, mut given) = (Machine::new(world.clone()), values.to_vec(), Vec::new());
        (machine.world.instance, machine.world.permission, machine.world.random) =
            (self.instance, Permission::Assign, None);
        let unknown = if self.act(&mut values, &mut machine).is_ok() { 0 } else { self.rule.results };
        for (place, colour, term) in self.rule.outputs.iter().filter(|(.., term)| term.variables & unknown == 0) {
            let mut piles = Vec::new();
            if term.evaluate(&mut machine, &values, &mut piles).is_ok() {
                let piles = piles.into_iter().map(|(token, count)| (token.unstamped().clone(), count));
                let legal = piles.filter(|(token, _)| {
                    crate::fuel::keep(token.parts()).and_then(|()| check_legal(token, colour)).is_ok()
                });
                given.extend(legal.map(|pile| (self.places[*place], pile)));
            }
        }
        given
    }

    /// Gives the output variables their values.
    fn act(&self, values: &mut [Value], machine: &mut Machine) -> Result<(), Fault> {
        let Some(action) = &self.rule.action else { return Ok(()) };
        action.results.matches(&machine.evaluate(&action.code, values)?, values);
        let mut results =
            self.rule.variables.iter().zip(values).enumerate().filter(|(slot, _)| self.rule.results >> slot & 1 == 1);
        results.try_for_each(|(_, (variable, value))| check_legal(value, &variable.colour))
    }
}
