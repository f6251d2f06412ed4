//! Translates the terms of a symmetric net to CPN ML, whose compiler then checks their sorts.

use std::sync::Arc;

use roxmltree::Node;

use super::sorts::{Declarations, integer, key};
use crate::Result;
use crate::error::Site;
use crate::limits::MAX_NODES;
use crate::ml::{Colour, Expr, Form, Kind};
use crate::read::xml::{attribute, children, elements, find, require, tag};

const NOWHERE: &std::ops::Range<usize> = &(0..0);

/// The operators on two values, and their names in CPN ML.
const COMPARISONS: &[(&[&str], &str)] = &[
    (&["equality"], "="),
    (&["inequality"], "<>"),
    (&["lessthan", "lt", "ltp"], "<"),
    (&["lessthanorequal", "leq"], "<="),
    (&["greaterthan", "gt", "gtp"], ">"),
    (&["greaterthanorequal", "geq"], ">="),
];
const ARITHMETIC: &[(&str, &str)] =
    &[("addition", "+"), ("subtraction", "-"), ("mult", "*"), ("div", "div"), ("mod", "mod")];

type Sort<'s> = Option<&'s Arc<Colour>>;

/// Files put a value where a multiset belongs and the other way round, so each term tells which it is.
#[derive(Clone)]
pub(super) enum Term {
    /// With its sort, if that has an order.
    Value(Expr, Option<Arc<Colour>>),
    Multiset(Expr),
}

impl Term {
    pub(super) fn into_multiset(self) -> Expr {
        self.times(Form::Int(1).at(NOWHERE))
    }

    pub(super) fn into_value(self, site: &Site) -> Result<Expr> {
        if let Self::Value(value, _) = self {
            Ok(value)
        } else {
            Err(site.error("a multiset stands where a value is needed"))
        }
    }

    fn times(self, count: Expr) -> Expr {
        match self {
            Self::Value(value, _) => call("`", [count, value]),
            Self::Multiset(multiset) if matches!(count.form, Form::Int(1)) => multiset,
            Self::Multiset(multiset) => call("**", [count, multiset]),
        }
    }
}

fn call<const N: usize>(function: &str, arguments: [Expr; N]) -> Expr {
    Expr::call(function, arguments.into(), NOWHERE)
}

fn name(name: impl Into<String>) -> Expr {
    Expr::name(name, NOWHERE)
}

fn plain(value: Expr) -> Term {
    Term::Value(value, None)
}

/// Joins operands as a balanced tree, so that a long sum does not nest deeply.
fn join(mut operands: Vec<Expr>, neutral: &str, pair: fn(Expr, Expr) -> Expr) -> Expr {
    if operands.len() < 2 {
        return operands.pop().unwrap_or_else(|| name(neutral));
    }
    let right = operands.split_off(operands.len() / 2);
    pair(join(operands, neutral, pair), join(right, neutral, pair))
}

pub(super) fn sum(summands: impl Iterator<Item = Expr>) -> Term {
    Term::Multiset(join(summands.collect(), "Multiset.empty", |left, right| call("++", [left, right])))
}

fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    Form::If(Box::new([condition, then, otherwise])).at(NOWHERE)
}

fn operands<'a, 'x>(node: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    children(node, "subterm").flat_map(elements)
}

impl<'a, 'x> Declarations<'a, 'x> {
    /// Translates a term. `wanted` is the sort of the tokens that it stands for, if it stands for any.
    pub(super) fn term(&mut self, node: Node<'a, 'x>, wanted: Sort, site: &Site) -> Result<Term> {
        self.terms += 1;
        if self.terms > MAX_NODES {
            return Err(site.error(format!("the net has more than {MAX_NODES} terms")));
        }
        self.nested(site, |this| match this.constant(node, wanted, site)? {
            Some(term) => Ok(term),
            None => this.multiset(node, wanted, site)?.map_or_else(|| this.operation(node, site), Ok),
        })
    }

    fn terms(&mut self, node: Node<'a, 'x>, wanted: Sort, site: &Site) -> Result<Vec<Term>> {
        operands(node).map(|operand| self.term(operand, wanted, site)).collect()
    }

    fn values(&mut self, node: Node<'a, 'x>, site: &Site) -> Result<Vec<Expr>> {
        self.terms(node, None, site)?.into_iter().map(|term| term.into_value(site)).collect()
    }

    fn exactly<const N: usize>(&mut self, node: Node<'a, 'x>, site: &Site) -> Result<[Term; N]> {
        self.terms(node, None, site)?.try_into().map_err(|_| site.error(format!("`{}` takes {N} operands", tag(node))))
    }

    fn constant(&mut self, node: Node<'a, 'x>, wanted: Sort, site: &Site) -> Result<Option<Term>> {
        let number = || integer(node, "value", site).map(|number| Form::Int(number).at(NOWHERE));
        Ok(Some(match tag(node) {
            "dotconstant" => plain(Expr::tuple(Vec::new(), NOWHERE)),
            "booleanconstant" => {
                plain(name(if matches!(attribute(node, "value", site)?, "true" | "1") { "true" } else { "false" }))
            }
            "numberconstant" => plain(number()?),
            "finiteintrangeconstant" => Term::Value(number()?, Some(self.sort_within(node, site)?)),
            "variable" => {
                let variable = self.referent(node, "refvariable", site)?;
                Term::Value(name(key(attribute(variable, "id", site)?)), Some(self.sort_within(variable, site)?))
            }
            "useroperator" => self.user_operator(node, wanted, site)?,
            _ => return Ok(None),
        }))
    }

    fn user_operator(&mut self, node: Node<'a, 'x>, wanted: Sort, site: &Site) -> Result<Term> {
        let operator = self.referent(node, "declaration", site)?;
        let (id, owner) = (attribute(operator, "id", site)?, operator.parent().unwrap_or(operator));
        match tag(operator) {
            "feconstant" | "partitionelement" => {
                let sort = self.sort(owner, site)?;
                // Among the tokens of the sort that it divides, an element of a partition stands for its members.
                if tag(operator) == "partitionelement" && wanted.is_some_and(|wanted| wanted.of != sort.of) {
                    return Ok(Term::Multiset(self.members(operator, site)?));
                }
                Ok(Term::Value(name(key(id)), Some(sort)))
            }
            "namedoperator" => {
                let body = elements(require(operator, "def", site)?)
                    .next()
                    .ok_or_else(|| site.error(format!("`{id}` is empty")))?;
                let parameters = find(operator, "parameter").into_iter().flat_map(elements);
                let parameters = parameters.map(|parameter| Ok(name(key(attribute(parameter, "id", site)?))));
                let (parameters, arguments) = (parameters.collect::<Result<Vec<_>>>()?, self.values(node, site)?);
                let applied = |body| match (parameters.len(), arguments.len()) {
                    (0, 0) => body,
                    _ => Form::Case(
                        Box::new(Expr::tuple(arguments, NOWHERE)),
                        vec![(Expr::tuple(parameters, NOWHERE), body)],
                    )
                    .at(NOWHERE),
                };
                Ok(match self.term(body, wanted, site)? {
                    Term::Value(body, sort) => Term::Value(applied(body), sort),
                    Term::Multiset(body) => Term::Multiset(applied(body)),
                })
            }
            _ => Err(site.error(format!("`{id}` is neither a constant nor an operator"))),
        }
    }

    /// The list of the constants in an element of a partition.
    fn members(&mut self, element: Node<'a, 'x>, site: &Site) -> Result<Expr> {
        let members = elements(element).map(|member| self.term(member, None, site)?.into_value(site));
        Ok(Form::List(members.collect::<Result<_>>()?).at(NOWHERE))
    }

    fn multiset(&mut self, node: Node<'a, 'x>, wanted: Sort, site: &Site) -> Result<Option<Term>> {
        Ok(Some(match tag(node) {
            "empty" => sum(std::iter::empty()),
            "all" => {
                let sort = self.sort_within(node, site)?;
                Term::Multiset(call(&self.function(&sort, "all"), []))
            }
            "add" => sum(self.terms(node, wanted, site)?.into_iter().map(Term::into_multiset)),
            "subtract" => {
                let mut parts = self.terms(node, wanted, site)?.into_iter().map(Term::into_multiset);
                let whole = parts.next().ok_or_else(|| site.error("`subtract` lacks its operands"))?;
                Term::Multiset(call("Multiset.without", [whole, sum(parts).into_multiset()]))
            }
            "numberof" | "scalarproduct" => {
                let mut parts = self.terms(node, wanted, site)?;
                let count = if parts.len() > 1 { parts.remove(0).into_value(site)? } else { Form::Int(1).at(NOWHERE) };
                if parts.len() == 1 {
                    Term::Multiset(parts.remove(0).times(count))
                } else if matches!(count.form, Form::Int(_) | Form::Name(_)) {
                    sum(parts.into_iter().map(|part| part.times(count.clone())))
                } else {
                    // Copies of a count that holds such copies itself would double at each level.
                    Term::Multiset(sum(parts.into_iter().map(Term::into_multiset)).times(count))
                }
            }
            // Some files wrap an operand twice.
            "subterm" => match elements(node).next() {
                Some(inner) => self.term(inner, wanted, site)?,
                None => return Err(site.error("a `subterm` is empty")),
            },
            "tuple" => self.tuple(node, wanted, site)?,
            _ => return Ok(None),
        }))
    }

    /// A tuple with a multiset in it is the product of its parts.
    fn tuple(&mut self, node: Node<'a, 'x>, wanted: Sort, site: &Site) -> Result<Term> {
        if let [only] = Vec::from_iter(operands(node))[..] {
            return self.term(only, wanted, site);
        }
        let factors = if let Some(Kind::Product(factors)) = wanted.map(|sort| &sort.kind) { &factors[..] } else { &[] };
        let parts = operands(node).enumerate().map(|(index, part)| self.term(part, factors.get(index), site));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        if parts.iter().all(|part| matches!(part, Term::Value(..))) {
            return Ok(plain(Expr::tuple(
                parts.into_iter().map(|part| part.into_value(site)).collect::<Result<_>>()?,
                NOWHERE,
            )));
        }
        let sort = wanted
            .filter(|_| !factors.is_empty())
            .ok_or_else(|| site.error("a tuple does not fit the sort of the place"))?;
        let parts = parts.into_iter().map(Term::into_multiset).collect();
        Ok(Term::Multiset(Expr::call(&self.function(sort, "mult"), parts, NOWHERE)))
    }

    fn operation(&mut self, node: Node<'a, 'x>, site: &Site) -> Result<Term> {
        let operator = tag(node);
        if let Some((_, symbol)) = COMPARISONS.iter().find(|(names, _)| names.contains(&operator)) {
            return Ok(plain(match (self.exactly(node, site)?, *symbol) {
                ([Term::Value(left, _), Term::Value(right, _)], _) => call(symbol, [left, right]),
                (multisets, "=") => call("==", multisets.map(Term::into_multiset)),
                (multisets, "<>") => call("<><>", multisets.map(Term::into_multiset)),
                _ => return Err(site.error(format!("`{operator}` does not compare multisets"))),
            }));
        }
        if let Some((_, symbol)) = ARITHMETIC.iter().find(|(name, _)| *name == operator) {
            let [left, right] = self.exactly(node, site)?;
            return Ok(plain(call(symbol, [left.into_value(site)?, right.into_value(site)?])));
        }
        Ok(plain(match operator {
            "and" => {
                join(self.values(node, site)?, "true", |left, right| Form::AndAlso(Box::new([left, right])).at(NOWHERE))
            }
            "or" => join(self.values(node, site)?, "false", |left, right| choose(left, name("true"), right)),
            "imply" => {
                let [premise, conclusion] = self.exactly(node, site)?;
                choose(premise.into_value(site)?, conclusion.into_value(site)?, name("true"))
            }
            "not" => {
                let [operand] = self.exactly(node, site)?;
                call("Bool.not", [operand.into_value(site)?])
            }
            "cardinality" => call("List.length", self.exactly::<1>(node, site)?.map(Term::into_multiset)),
            "contains" => call(">>=", self.exactly::<2>(node, site)?.map(Term::into_multiset)),
            "cardinalityof" => {
                let [multiset, value] = self.exactly(node, site)?;
                call("Multiset.count", [value.into_value(site)?, multiset.into_multiset()])
            }
            "successor" | "predecessor" => {
                let [Term::Value(value, Some(sort))] = self.exactly(node, site)? else {
                    return Err(site.error(format!("`{operator}` needs a value of an enumeration")));
                };
                return Ok(Term::Value(call(&self.function(&sort, &operator[..4]), [value]), Some(sort)));
            }
            "partitionelementof" => return self.element_of(node, site),
            other => return Err(site.error(format!("the term `{other}` is not supported"))),
        }))
    }

    fn element_of(&mut self, node: Node<'a, 'x>, site: &Site) -> Result<Term> {
        let (partition, [value]) = (self.referent(node, "refpartition", site)?, self.exactly(node, site)?);
        let mut arms = Vec::new();
        for element in children(partition, "partitionelement") {
            let result = name(key(attribute(element, "id", site)?));
            if let Form::List(members) = self.members(element, site)?.form {
                arms.extend(members.into_iter().map(|member| (member, result.clone())));
            }
        }
        Ok(Term::Value(
            Form::Case(Box::new(value.into_value(site)?), arms).at(NOWHERE),
            Some(self.sort(partition, site)?),
        ))
    }
}
