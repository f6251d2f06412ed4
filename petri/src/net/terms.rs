//! Splits an inscription into the terms of a sum of tokens, and compiles each.

use std::sync::Arc;

use crate::error::Site;
use crate::marking::{self, Bag, Pile, gather, parts};
use crate::ml::{
    Colour, Compiled, Compiler, Environment, Expr, Fault, Form, Machine, Problem, Type, Uses, Value, Variable,
};
use crate::read::Inscription;
use crate::{Result, fuel};

/// Some tokens, which may depend on the variables of a transition.
#[derive(Debug)]
pub(crate) struct Term {
    tokens: Tokens,
    /// The variables that its tokens depend on, as bits.
    pub(super) variables: u64,
    uses: Uses,
    /// The terms before one `@+` share it.
    pub(super) delay: Option<Arc<Compiled>>,
    pub(super) site: Arc<Site>,
}

/// What an inscription does with its tokens. Only those that are given may come with stamps of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Taking,
    Giving,
}

#[derive(Debug)]
enum Tokens {
    Fixed(Vec<Pile>),
    Copies(Count, Compiled),
    /// A list, with a token for each item.
    Each(Compiled),
}

#[derive(Debug)]
enum Count {
    Fixed(u32),
    Computed(Compiled),
}

pub(super) fn bits(compiled: &Compiled) -> u64 {
    compiled.variables.iter().fold(0, |bits, variable| bits | 1 << variable)
}

/// A coefficient below 1 stands for no tokens.
fn count(number: &Value) -> Result<u32, Fault> {
    number
        .int()
        .max(0)
        .try_into()
        .map_err(|_| format!("{} is not a number of tokens from 0 to {}", number.int(), u32::MAX))
}

impl Term {
    /// Appends the tokens, with each value once.
    pub(super) fn evaluate(
        &self,
        machine: &mut Machine,
        binding: &[Value],
        piles: &mut Vec<Pile>,
    ) -> Result<(), Fault> {
        let first = piles.len();
        match &self.tokens {
            Tokens::Fixed(fixed) => piles.extend_from_slice(fixed),
            Tokens::Copies(copies, value) => {
                let copies = match copies {
                    Count::Fixed(copies) => *copies,
                    Count::Computed(copies) => count(&machine.evaluate(&copies.code, binding)?)?,
                };
                piles.extend(
                    (copies > 0)
                        .then(|| machine.evaluate(&value.code, binding))
                        .transpose()?
                        .map(|value| (value, copies)),
                );
            }
            Tokens::Each(list) => {
                let list = machine.evaluate(&list.code, binding)?;
                fuel::burn(list.parts())?;
                piles.extend(list.list().iter().map(|value| (value.clone(), 1)));
                gather(piles, first)?;
            }
        }
        fuel::burn(parts(&piles[first..]))
    }

    /// What of the world it reaches, with its delay.
    pub(super) fn all_uses(&self) -> Uses {
        self.delay.iter().fold(self.uses, |uses, delay| uses | delay.uses)
    }

    /// Whether it stands for some token in every binding.
    pub(super) fn is_never_empty(&self) -> bool {
        matches!(&self.tokens, Tokens::Copies(Count::Fixed(1..), _))
            || matches!(&self.tokens, Tokens::Fixed(piles) if !piles.is_empty())
    }

    /// The variables that decide how many copies of its one value it stands for.
    pub(super) fn counted_by(&self) -> Option<u64> {
        if let Tokens::Copies(Count::Computed(count), _) = &self.tokens { Some(bits(count)) } else { None }
    }
}

/// Evaluates the terms that put tokens on places, and stamps those of timed ones.
#[derive(Default)]
pub(super) struct Giver<'a> {
    /// The transition's own delay.
    pub(super) delay: Value,
    /// The latest delay of an arc, and the time that it led to. It is evaluated once for all its terms.
    due: Option<(&'a Arc<Compiled>, Value)>,
}

impl<'a> Giver<'a> {
    pub(super) fn give(
        &mut self,
        term: &'a Term,
        colour: &Colour,
        machine: &mut Machine,
        binding: &[Value],
    ) -> Result<Vec<Pile>, Fault> {
        let mut piles = Vec::new();
        term.evaluate(machine, binding, &mut piles)?;
        fuel::keep(parts(&piles))?;
        piles.iter().try_for_each(|(token, _)| check_legal(token.unstamped(), colour))?;
        if colour.is_timed {
            let due = self.due(term, machine, binding)?;
            for (token, _) in &mut piles {
                *token = token.unstamped().clone().stamped(token.stamp().unwrap_or(&due).plus(&self.delay)?);
            }
        }
        Ok(piles)
    }

    fn due(&mut self, term: &'a Term, machine: &mut Machine, binding: &[Value]) -> Result<Value, Fault> {
        match (&term.delay, &self.due) {
            (None, _) => Ok(machine.world.clock.clone()),
            (Some(delay), Some((latest, due))) if Arc::ptr_eq(delay, latest) => Ok(due.clone()),
            (Some(delay), _) => {
                let due = machine.evaluate(&delay.code, binding)?.plus(&machine.world.clock)?;
                Ok(self.due.insert((delay, due)).1.clone())
            }
        }
    }
}

/// Refuses a value of the right type that a colour set does not have.
pub(super) fn check_legal(value: &Value, colour: &Colour) -> Result<(), Fault> {
    let illegal = || {
        format!("the token {} is not in the colour set `{}`", crate::error::excerpt(&colour.show(value)), colour.name)
    };
    colour.contains(value)?.then_some(()).ok_or_else(illegal)
}

/// The tokens of some terms without variables.
pub(super) fn bag(terms: &[Term], colour: &Colour, machine: &mut Machine) -> Result<Bag> {
    let (mut giver, mut piles) = (Giver::default(), Vec::new());
    for term in terms {
        piles.extend(giver.give(term, colour, machine, &[]).map_err(|fault| term.site.error(fault))?);
    }
    Bag::new(piles).map_err(|fault| terms[0].site.error(fault))
}

/// The terms of an inscription without variables.
pub(super) fn closed(environment: &Environment, inscription: &Inscription, colour: &Colour) -> Result<Vec<Term>> {
    Ok(compile(environment, None, inscription, colour, Direction::Giving)?.into_iter().map(|(term, _)| term).collect())
}

/// The tokens of an inscription without variables, whatever their time stamps.
pub(crate) fn constant(environment: &Environment, inscription: &Inscription, colour: &Colour) -> Result<Bag> {
    let mut machine = Machine::new(environment.world.clone());
    bag(&closed(environment, inscription, colour)?, colour, &mut machine).map(|bag| bag.unstamped())
}

/// The terms of an inscription, each with the expression of its value if it has just one.
pub(super) fn compile<'e>(
    environment: &Environment,
    variables: Option<&mut Vec<Arc<Variable>>>,
    inscription: &'e Inscription,
    colour: &Colour,
    direction: Direction,
) -> Result<Vec<(Term, Option<&'e Expr>)>> {
    let (site, takes_stamps) = (Arc::new(inscription.site.clone()), colour.is_timed && direction == Direction::Giving);
    let mut splitter = Splitter { environment, variables, colour, site, takes_stamps, delay: None, terms: Vec::new() };
    splitter.split(&inscription.expr, false).map_err(|problem| inscription.error(&problem))?;
    Ok(splitter.terms)
}

struct Splitter<'a, 'e> {
    environment: &'a Environment,
    variables: Option<&'a mut Vec<Arc<Variable>>>,
    colour: &'a Colour,
    site: Arc<Site>,
    /// Whether the tokens may have time stamps already.
    takes_stamps: bool,
    /// That of the tokens that are being split.
    delay: Option<Arc<Compiled>>,
    terms: Vec<(Term, Option<&'e Expr>)>,
}

impl<'e> Splitter<'_, 'e> {
    fn compile(&mut self, expr: &Expr, choices: &[Type], wanted: &str) -> Result<Compiled, Problem> {
        Compiler::new(self.environment, self.variables.as_deref_mut()).inscription(expr, choices, wanted)
    }

    fn split(&mut self, expr: &'e Expr, is_summand: bool) -> Result<(), Problem> {
        if let Some(summands) = expr.operands("++").or_else(|| expr.operands("+++")) {
            return summands.into_iter().try_for_each(|summand| self.split(summand, true));
        }
        if let Some((tokens, delay)) = expr.delayed().filter(|_| self.delay.is_none()) {
            if !self.colour.is_timed {
                let message = format!("it has a delay, but the colour set `{}` is not timed", self.colour.name);
                return Err(Problem::new(&expr.span, message));
            }
            let time = self.environment.time();
            self.delay = Some(Arc::new(self.compile(
                &delay,
                std::slice::from_ref(&time),
                &format!("a delay of the type {time}"),
            )?));
            return self.split(tokens, false).map(|()| self.delay = None);
        }
        if let Some([copies, value]) = expr.operands("`") {
            let compiled = self.compile(copies, &[Type::int()], "a number of tokens")?;
            let copies = self.count(compiled, copies)?;
            return self.copies(copies, value);
        }
        let (one, many) = (self.colour.of.clone(), self.colour.of.list());
        let mut choices = match (is_summand, is_multiset(expr)) {
            (true, _) => vec![many.clone()],
            (_, true) => vec![many.clone(), one],
            _ => vec![one, many.clone()],
        };
        let stamped = self.stamped();
        choices.extend(stamped.iter().flat_map(|one| [one.list(), one.clone()]));
        choices.extend((marking::is_plain(self.colour) && !is_summand).then(Type::int));
        let wanted =
            format!("{} of the colour set `{}`", if is_summand { "a multiset" } else { "tokens" }, self.colour.name);
        let compiled = self.compile(expr, &choices, &wanted)?;
        match (&choices[compiled.choice], &expr.form) {
            (chosen, _) if *chosen == self.colour.of || Some(chosen) == stamped.as_ref() => {
                self.copies(Count::Fixed(1), expr)
            }
            (chosen, Form::List(items)) if *chosen == many => {
                items.iter().try_for_each(|item| self.copies(Count::Fixed(1), item))
            }
            (chosen, _) if *chosen != Type::int() => self.push(Tokens::Each(compiled), None, expr),
            _ => {
                let unit = self.compile(&Expr::tuple(Vec::new(), &expr.span), &[Type::unit()], "")?;
                self.push(Tokens::Copies(self.count(compiled, expr)?, unit), None, expr)
            }
        }
    }

    /// The type of a token with its stamp, where one may stand.
    fn stamped(&self) -> Option<Type> {
        (self.takes_stamps && self.delay.is_none()).then(|| self.colour.of.timed())
    }

    fn count(&self, compiled: Compiled, expr: &Expr) -> Result<Count, Problem> {
        if bits(&compiled) != 0 || compiled.uses != Uses::NOTHING {
            return Ok(Count::Computed(compiled));
        }
        let number = Machine::default().evaluate(&compiled.code, &[]).and_then(|number| count(&number));
        number.map(Count::Fixed).map_err(|fault| Problem::new(&expr.span, fault))
    }

    fn copies(&mut self, copies: Count, value: &'e Expr) -> Result<(), Problem> {
        let wanted = format!("a token of the colour set `{}`", self.colour.name);
        let choices = Vec::from_iter([self.colour.of.clone()].into_iter().chain(self.stamped()));
        let compiled = self.compile(value, &choices, &wanted)?;
        self.push(Tokens::Copies(copies, compiled), Some(value), value)
    }

    /// Adds a term. One whose tokens are always the same is evaluated now.
    fn push(&mut self, tokens: Tokens, value: Option<&'e Expr>, expr: &Expr) -> Result<(), Problem> {
        let parts_of_it = match &tokens {
            Tokens::Copies(Count::Computed(count), value) => vec![count, value],
            Tokens::Copies(_, code) | Tokens::Each(code) => vec![code],
            Tokens::Fixed(_) => Vec::new(),
        };
        let (variables, uses) =
            parts_of_it.iter().fold((0, Uses::NOTHING), |sum, part| (sum.0 | bits(part), sum.1 | part.uses));
        let (delay, site, mut piles) = (self.delay.clone(), Arc::clone(&self.site), Vec::new());
        let mut term = Term { tokens, variables, uses, delay, site };
        if variables == 0 && uses == Uses::NOTHING {
            let evaluated = term.evaluate(&mut Machine::default(), &[], &mut piles);
            evaluated.and_then(|()| fuel::keep(parts(&piles))).map_err(|fault| Problem::new(&expr.span, fault))?;
            term.tokens = Tokens::Fixed(piles);
        }
        self.terms.push((term, value));
        Ok(())
    }
}

/// Whether an expression is written as a multiset. On a place of lists `empty` is no token, though `[]` is one.
fn is_multiset(expr: &Expr) -> bool {
    match &expr.form {
        Form::If(parts) => parts[1..].iter().any(is_multiset),
        Form::Case(_, arms) => arms.iter().any(|(_, result)| is_multiset(result)),
        Form::Let(_, body) => is_multiset(body),
        _ => expr.is_name("empty") || expr.operands("`").is_some(),
    }
}
