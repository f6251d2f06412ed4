//! Compiles a transition, and plans the order in which its variables get their values.

use std::sync::Arc;

use super::terms::{self, Direction, Term, bits};
use crate::error::Site;
use crate::ml::{
    Colour, Compiled, Compiler, Environment, Expr, Form, Function, Pattern, Role, Type, Uses, Value, Variable,
};
use crate::read::{self, Inscription, Page};
use crate::{LinkKind, Result};

/// What a transition does, in every instance of its page. Places are positions on that page.
#[derive(Debug, Default)]
pub(crate) struct Rule {
    pub(crate) site: Site,
    pub(crate) priority: i64,
    pub(crate) variables: Vec<Arc<Variable>>,
    pub(super) inputs: Vec<(usize, Term)>,
    pub(super) outputs: Vec<(usize, Arc<Colour>, Term)>,
    /// Places, and the number of tokens at which each disables the transition.
    pub(super) inhibitors: Vec<(usize, u64)>,
    pub(super) resets: Vec<usize>,
    pub(super) stages: Vec<Stage>,
    pub(super) delay: Option<(Compiled, Site)>,
    pub(super) action: Option<Action>,
    /// The variables that its action gives values to, as bits. They are no part of a binding.
    pub(super) results: u64,
    /// What of the world its guard and its input arcs reach.
    pub(crate) enabling_uses: Uses,
    /// The same of its action, its delay and its output arcs.
    pub(crate) firing_uses: Uses,
}

/// A code segment, and the pattern of its output variables.
#[derive(Debug)]
pub(super) struct Action {
    pub(super) code: Function,
    pub(super) results: Pattern,
    pub(super) site: Site,
}

/// A choice of values for some variables, and all that can be checked once they have them.
#[derive(Debug)]
pub(super) struct Stage {
    pub(super) choice: Choice,
    /// The variables that it gives values to.
    pub(super) binds: Vec<usize>,
    /// Positions among the inputs.
    pub(super) takes: Vec<usize>,
    pub(super) tests: Vec<(Function, Arc<Site>)>,
}

#[derive(Debug)]
pub(super) enum Choice {
    None,
    /// Each token on a place that fits a pattern.
    Token(usize, Pattern),
    /// The value of the other side of an equation in the guard.
    Equal(Pattern, Function, Arc<Site>),
    /// Each value of a variable's colour set.
    Member(usize),
}

struct Condition<'a> {
    expr: &'a Expr,
    guard: &'a Inscription,
    code: Function,
    variables: u64,
    draws: bool,
}

impl Rule {
    pub(super) fn new(
        environment: &Environment,
        page: &Page,
        transition: &read::Transition,
        arcs: &[&read::Arc],
    ) -> Result<Self> {
        let (site, inhibitors) = (transition.site.clone(), transition.capacities.clone());
        let rule = Self { site, priority: transition.priority, inhibitors, ..Self::default() };
        let mut planner = Planner { environment, rule, shapes: Vec::new(), conditions: Vec::new(), bound: 0 };
        let dot = |site: &Site| Inscription {
            expr: Expr::tuple(Vec::new(), &(0..0)),
            text: String::new(),
            site: site.clone(),
        };
        let dots: Vec<Inscription> = arcs.iter().map(|arc| dot(&arc.site)).collect();
        for (arc, dot) in arcs.iter().zip(&dots) {
            planner.arc(arc, &page.places[arc.place].colour, dot)?;
        }
        transition.guard.iter().try_for_each(|guard| planner.condition(&guard.expr, guard))?;
        transition.delay.iter().try_for_each(|delay| planner.delay(delay))?;
        transition.code.iter().try_for_each(|code| planner.code_segment(code))?;
        planner.plan()
    }
}

struct Planner<'a> {
    environment: &'a Environment,
    rule: Rule,
    /// For each input, the expression of its value if it has just one.
    shapes: Vec<Option<&'a Expr>>,
    conditions: Vec<Condition<'a>>,
    /// The variables that have values so far, as bits.
    bound: u64,
}

impl<'a> Planner<'a> {
    fn arc(&mut self, arc: &'a read::Arc, colour: &Arc<Colour>, dot: &'a Inscription) -> Result<()> {
        let rule = &mut self.rule;
        rule.inhibitors.extend((arc.kind == LinkKind::Inhibitor).then_some((arc.place, arc.threshold)));
        rule.resets.extend((arc.kind == LinkKind::Reset).then_some(arc.place));
        let mut compile = |direction| {
            let inscription = arc.inscription.as_ref().or(crate::marking::is_plain(colour).then_some(dot));
            let inscription = inscription.ok_or_else(|| arc.site.error("it has no inscription"))?;
            terms::compile(self.environment, Some(&mut rule.variables), inscription, colour, direction)
        };
        if matches!(arc.kind, LinkKind::Input | LinkKind::Both) {
            for (mut term, shape) in compile(Direction::Taking)? {
                term.variables |= term.delay.as_deref().map_or(0, bits);
                rule.enabling_uses |= term.all_uses();
                rule.inputs.push((arc.place, term));
                self.shapes.push(shape);
            }
        }
        if matches!(arc.kind, LinkKind::Output | LinkKind::Both) {
            for (term, _) in compile(Direction::Giving)? {
                rule.firing_uses |= term.all_uses();
                rule.outputs.push((arc.place, Arc::clone(colour), term));
            }
        }
        Ok(())
    }

    fn condition(&mut self, expr: &'a Expr, guard: &'a Inscription) -> Result<()> {
        match &expr.form {
            Form::List(parts) => return parts.iter().try_for_each(|part| self.condition(part, guard)),
            Form::AndAlso(parts) => return parts.iter().try_for_each(|part| self.condition(part, guard)),
            _ => {}
        }
        let compiler = Compiler::new(self.environment, Some(&mut self.rule.variables));
        let compiled = compiler.inscription(expr, &[Type::bool(), Type::bool().list()], "a condition");
        let compiled = compiled.map_err(|problem| guard.error(&problem))?;
        let (variables, draws) = (bits(&compiled), compiled.uses.has(Uses::CHANCE));
        self.rule.enabling_uses |= compiled.uses;
        self.conditions.push(Condition { expr, guard, variables, draws, code: compiled.code });
        Ok(())
    }

    fn delay(&mut self, delay: &Inscription) -> Result<()> {
        let (compiler, time) =
            (Compiler::new(self.environment, Some(&mut self.rule.variables)), self.environment.time());
        let compiled =
            compiler.inscription(&delay.expr, std::slice::from_ref(&time), &format!("a delay of the type {time}"));
        let compiled = compiled.map_err(|problem| delay.error(&problem))?;
        self.rule.firing_uses |= compiled.uses;
        self.rule.delay = Some((compiled, delay.site.clone()));
        Ok(())
    }

    fn code_segment(&mut self, segment: &Inscription) -> Result<()> {
        let [inputs, outputs, action] = segment.expr.items()[..] else {
            unreachable!("a code segment has three parts")
        };
        let mut compile = |expr: &Expr| {
            Compiler::new(self.environment, Some(&mut self.rule.variables))
                .any(expr)
                .map_err(|problem| segment.error(&problem))
        };
        let (read, results, compiled) = (bits(&compile(inputs)?), bits(&compile(outputs)?), compile(action)?);
        if results.count_ones() as usize != outputs.items().len() {
            return Err(segment.site.error("`output` must list variables, each once"));
        } else if results != 0 {
            compile(&Expr::call("=", vec![outputs.clone(), action.clone()], &action.span))?;
        }
        let earlier = self
            .rule
            .inputs
            .iter()
            .map(|(_, term)| term.variables)
            .chain(self.conditions.iter().map(|test| test.variables));
        if let early @ 1.. = results & earlier.fold(read | bits(&compiled), |all, some| all | some) {
            let name = &self.rule.variables[early.trailing_zeros() as usize].name;
            return Err(segment.site.error(format!("the output variable `{name}` is read before it has a value")));
        }
        let pattern = if results == 0 { Pattern::Any } else { self.pattern(outputs, &mut 0) };
        self.rule.action = Some(Action { code: compiled.code, results: pattern, site: segment.site.clone() });
        (self.rule.results, self.bound) = (results, results);
        self.rule.firing_uses |= compiled.uses;
        Ok(())
    }

    fn plan(mut self) -> Result<Rule> {
        let (mut choice, mut binds) = (Choice::None, 0);
        loop {
            self.bound |= binds;
            let is_due = |variables: u64| variables & !self.bound == 0 && (variables & binds != 0 || binds == 0);
            let tests = self.conditions.iter().filter(|condition| is_due(condition.variables));
            self.rule.stages.push(Stage {
                choice,
                binds: (0..self.rule.variables.len()).filter(|variable| binds >> variable & 1 == 1).collect(),
                takes: (0..self.rule.inputs.len())
                    .filter(|&input| is_due(self.rule.inputs[input].1.variables))
                    .collect(),
                tests: tests.map(|test| (test.code.clone(), Arc::new(test.guard.site.clone()))).collect(),
            });
            let Some(unbound) = self.unbound().next() else { return Ok(self.rule) };
            let next = (self.token(Term::is_never_empty).or_else(|| self.equation()).or_else(|| self.member()))
                .or_else(|| self.token(|term| term.counted_by().is_some_and(|variables| variables & !self.bound == 0)));
            (choice, binds) = next.ok_or_else(|| {
                let Variable { name, colour } = &*self.rule.variables[unbound];
                let cause = colour.members().err().unwrap_or_default();
                self.rule.site.error(format!("no input arc or guard binds the variable `{name}`, and {cause}"))
            })?;
        }
    }

    fn unbound(&self) -> impl Iterator<Item = usize> {
        (0..self.rule.variables.len()).filter(|variable| self.bound >> variable & 1 == 0)
    }

    /// Of some inputs, the one whose pattern binds most.
    fn token(&self, is_usable: impl Fn(&Term) -> bool) -> Option<(Choice, u64)> {
        let usable = self.rule.inputs.iter().zip(&self.shapes).filter(|((_, term), _)| is_usable(term));
        let choices = usable.filter_map(|((place, _), shape)| {
            self.binder((*shape)?).map(|(pattern, binds)| (Choice::Token(*place, pattern), binds))
        });
        choices.min_by_key(|(_, binds)| binds.count_zeros())
    }

    /// An equation that draws by chance is not tested again, since it would draw anew.
    fn equation(&mut self) -> Option<(Choice, u64)> {
        let (at, choice) =
            self.conditions.iter().enumerate().find_map(|(at, Condition { expr, guard, draws, .. })| {
                let [left, right] = expr.operands("=")?;
                [(left, right), (right, left)].into_iter().find_map(|(unknown, known)| {
                    let (pattern, binds) = self.binder(unknown).filter(|(pattern, _)| !draws || pattern.is_exact())?;
                    // The equation as a whole has been checked, so its side may have any type.
                    let compiled =
                        Compiler::new(self.environment, Some(&mut self.rule.variables.clone())).any(known).ok()?;
                    let is_ready = bits(&compiled) & !self.bound == 0;
                    is_ready.then(|| (at, (Choice::Equal(pattern, compiled.code, Arc::new(guard.site.clone())), binds)))
                })
            })?;
        if self.conditions[at].draws {
            self.conditions.remove(at);
        }
        Some(choice)
    }

    fn member(&self) -> Option<(Choice, u64)> {
        let sized = self
            .unbound()
            .filter_map(|variable| Some((self.rule.variables[variable].colour.members().ok()?.len(), variable)));
        sized.min().map(|(_, variable)| (Choice::Member(variable), 1 << variable))
    }

    /// An expression as a pattern, with the variables that it binds, if there are any.
    fn binder(&self, expr: &Expr) -> Option<(Pattern, u64)> {
        let mut bound = self.bound;
        let pattern = self.pattern(expr, &mut bound);
        (bound != self.bound).then_some((pattern, bound & !self.bound))
    }

    /// A part that is no pattern fits anything here, since the whole expression is evaluated afterwards.
    fn pattern(&self, expr: &Expr, bound: &mut u64) -> Pattern {
        let global = |expr: &Expr| if let Form::Name(name) = &expr.form { self.environment.find(name) } else { None };
        if let Some(parts) = expr.operands("::") {
            return Pattern::Cons(Box::new(parts.map(|part| self.pattern(part, bound))));
        }
        match (&expr.form, global(expr)) {
            (Form::Int(number), _) => Pattern::Is(Value::Int(*number)),
            (Form::Record { fields, .. }, _) => {
                Pattern::Tuple(fields.iter().map(|(_, field)| self.pattern(field, bound)).collect())
            }
            (Form::List(items), _) => Pattern::List(items.iter().map(|item| self.pattern(item, bound)).collect()),
            (Form::Typed(inner, _), _) => self.pattern(inner, bound),
            (Form::Apply(parts), _) => match global(&parts[0]).map(|constructor| &constructor.role) {
                Some(Role::Constructor(tag)) => self.pattern(&parts[1], bound).under(*tag),
                _ => Pattern::Any,
            },
            (_, Some(global)) => {
                let Role::Variable(variable) = &global.role else { return Pattern::Is(global.value.clone()) };
                let slot = self.rule.variables.iter().position(|known| Arc::ptr_eq(known, variable));
                let slot = slot.expect("the expression has been compiled");
                let was_bound = std::mem::replace(bound, *bound | 1 << slot) >> slot & 1 == 1;
                if was_bound { Pattern::Same(slot) } else { Pattern::Bind(slot) }
            }
            _ => Pattern::Any,
        }
    }
}
