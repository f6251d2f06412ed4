//! Splits an inscription into the terms of a sum of tokens, and compiles each.

use std::sync::Arc;

use crate::error::Site;
use crate::marking::{self, Bag, Pile, gather, parts};
use crate::ml::{
    Colour, Compiled, Compiler, Environment, Expr, Fault, Form, Function, Machine, Problem, Type, Value, Variable,
};
use crate::read::Inscription;
use crate::{Result, fuel};

/// Some tokens, which may depend on the variables of a transition.
#[derive(Debug)]
pub(crate) struct Term {
    tokens: Tokens,
    /// The variables that it reads, as bits.
    pub(super) variables: u64,
    pub(super) site: Arc<Site>,
}

#[derive(Debug)]
enum Tokens {
    Fixed(Vec<Pile>),
    Copies(Count, Function),
    /// A list, with a token for each item.
    Each(Function),
}

#[derive(Debug)]
enum Count {
    Fixed(u32),
    /// With the variables that it reads.
    Computed(Function, u64),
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
                    Count::Computed(copies, _) => count(&machine.evaluate(copies, binding)?)?,
                };
                piles.extend(
                    (copies > 0).then(|| machine.evaluate(value, binding)).transpose()?.map(|value| (value, copies)),
                );
            }
            Tokens::Each(list) => {
                let list = machine.evaluate(list, binding)?;
                fuel::burn(list.parts())?;
                piles.extend(list.list().iter().map(|value| (value.clone(), 1)));
                gather(piles, first)?;
            }
        }
        fuel::burn(parts(&piles[first..]))
    }

    /// Whether it stands for some token in every binding.
    pub(super) fn is_never_empty(&self) -> bool {
        matches!(&self.tokens, Tokens::Copies(Count::Fixed(1..), _))
            || matches!(&self.tokens, Tokens::Fixed(piles) if !piles.is_empty())
    }

    /// The variables that decide how many copies of its one value it stands for.
    pub(super) fn counted_by(&self) -> Option<u64> {
        if let Tokens::Copies(Count::Computed(_, variables), _) = self.tokens { Some(variables) } else { None }
    }
}

/// Refuses a value of the right type that a colour set does not have.
pub(super) fn check_legal(value: &Value, colour: &Colour) -> Result<(), Fault> {
    let illegal = || {
        format!("the token {} is not in the colour set `{}`", crate::error::excerpt(&colour.show(value)), colour.name)
    };
    colour.contains(value)?.then_some(()).ok_or_else(illegal)
}

/// The tokens of an inscription without variables.
pub(crate) fn constant(environment: &Environment, inscription: &Inscription, colour: &Colour) -> Result<Bag> {
    let mut piles = Vec::new();
    let evaluated = compile(environment, None, inscription, colour)?
        .iter()
        .try_for_each(|(term, _)| term.evaluate(&mut Machine::default(), &[], &mut piles))
        .and_then(|()| piles.iter().try_for_each(|(value, _)| check_legal(value, colour)));
    evaluated.and_then(|()| Bag::new(piles)).map_err(|fault| inscription.site.error(fault))
}

/// The terms of an inscription, each with the expression of its value if it has just one.
pub(super) fn compile<'e>(
    environment: &Environment,
    variables: Option<&mut Vec<Arc<Variable>>>,
    inscription: &'e Inscription,
    colour: &Colour,
) -> Result<Vec<(Term, Option<&'e Expr>)>> {
    let site = Arc::new(inscription.site.clone());
    let mut splitter = Splitter { environment, variables, colour, site, terms: Vec::new() };
    splitter.split(&inscription.expr, false).map_err(|problem| inscription.error(&problem))?;
    Ok(splitter.terms)
}

struct Splitter<'a, 'e> {
    environment: &'a Environment,
    variables: Option<&'a mut Vec<Arc<Variable>>>,
    colour: &'a Colour,
    site: Arc<Site>,
    terms: Vec<(Term, Option<&'e Expr>)>,
}

impl<'e> Splitter<'_, 'e> {
    fn compile(&mut self, expr: &Expr, choices: &[Type], wanted: &str) -> Result<Compiled, Problem> {
        Compiler::new(self.environment, self.variables.as_deref_mut()).inscription(expr, choices, wanted)
    }

    fn split(&mut self, expr: &'e Expr, is_summand: bool) -> Result<(), Problem> {
        if let Some(summands) = expr.operands("++") {
            return summands.into_iter().try_for_each(|summand| self.split(summand, true));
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
        choices.extend((marking::is_plain(self.colour) && !is_summand).then(Type::int));
        let wanted =
            format!("{} of the colour set `{}`", if is_summand { "a multiset" } else { "tokens" }, self.colour.name);
        let compiled = self.compile(expr, &choices, &wanted)?;
        match (&choices[compiled.choice], &expr.form) {
            (chosen, _) if *chosen == self.colour.of => self.copies(Count::Fixed(1), expr),
            (chosen, Form::List(items)) if *chosen == many => {
                items.iter().try_for_each(|item| self.copies(Count::Fixed(1), item))
            }
            (chosen, _) if *chosen == many => self.push(bits(&compiled), Tokens::Each(compiled.code), None, expr),
            _ => {
                let unit = self.compile(&Expr::tuple(Vec::new(), &expr.span), &[Type::unit()], "")?;
                let (variables, copies) = (bits(&compiled), self.count(compiled, expr)?);
                self.push(variables, Tokens::Copies(copies, unit.code), None, expr)
            }
        }
    }

    fn count(&self, compiled: Compiled, expr: &Expr) -> Result<Count, Problem> {
        if let variables @ 1.. = bits(&compiled) {
            return Ok(Count::Computed(compiled.code, variables));
        }
        let number = Machine::default().evaluate(&compiled.code, &[]).and_then(|number| count(&number));
        number.map(Count::Fixed).map_err(|fault| Problem::new(&expr.span, fault))
    }

    fn copies(&mut self, copies: Count, value: &'e Expr) -> Result<(), Problem> {
        let wanted = format!("a token of the colour set `{}`", self.colour.name);
        let compiled = self.compile(value, std::slice::from_ref(&self.colour.of), &wanted)?;
        let counted_by = if let Count::Computed(_, variables) = copies { variables } else { 0 };
        self.push(bits(&compiled) | counted_by, Tokens::Copies(copies, compiled.code), Some(value), value)
    }

    /// Adds a term. One without variables is evaluated now.
    fn push(&mut self, variables: u64, tokens: Tokens, value: Option<&'e Expr>, expr: &Expr) -> Result<(), Problem> {
        let (mut term, mut piles) = (Term { tokens, variables, site: Arc::clone(&self.site) }, Vec::new());
        if variables == 0 {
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
