//! The declarations of a `.cpn` file: colour sets, variables and CPN ML.

use std::ops::RangeInclusive;
use std::sync::Arc;

use roxmltree::Node;

use crate::error::{Site, excerpt};
use crate::ml::{Colour, Dialect, Environment, Kind, Problem, Type, Value, parse_expression};
use crate::read::xml::{children, elements, find, start_tag, tag, text, text_at, text_range};
use crate::{Error, Result};

type Declared<T> = Result<T, Problem>;

/// What a net declares, warnings of what had to be left out, and the first mistake in its CPN ML.
///
/// Files declare much that their nets never use, so what is unsupported is an error only where it is used.
pub(super) fn read(net: Node) -> Result<(Environment, Vec<Error>, Option<Error>)> {
    let (mut environment, mut warnings, mut mistake) = (library(net), Vec::new(), None);
    environment.add_colour("UNIT", "UNIT", Kind::Unit("()".into())).expect("the unit has no parts");
    let is_block = |node: Node| matches!(tag(node), "globbox" | "block");
    let declarations = children(net, "globbox").flat_map(|globals| globals.descendants());
    for node in declarations.filter(|node| node.parent().is_some_and(is_block)) {
        let name = text_at(node, "id");
        let site = |words: String| Site { words, range: text_range(node) };
        let (site, declared) = match tag(node) {
            "color" => (site(format!("colour set `{name}`")), colour_set(&mut environment, &name, node)),
            "var" => (site(format!("variable `{name}`")), variables(&mut environment, node)),
            "ml" => {
                let text = text(node);
                let declared = environment.declare(&text).map_err(|problem| quoted(problem, &text));
                (site(format!("declaration `{}`", excerpt(text.split('=').next().unwrap_or_default()))), declared)
            }
            "globref" => (site(format!("reference `{name}`")), reference(&mut environment, &name, node)),
            "use" => {
                environment.lacks_files = true;
                warnings
                    .push(Error::new(start_tag(node), "`use` is not supported, so the file that it names is not read"));
                continue;
            }
            _ => continue,
        };
        match declared {
            Err(problem) if crate::fuel::is_spent() => return Err(site.error(problem.message)),
            Err(problem) if !problem.is_unsupported && tag(node) == "color" => {
                return Err(mistake.unwrap_or_else(|| site.error(problem.message)));
            }
            Err(problem) if !problem.is_unsupported && tag(node) == "ml" => {
                mistake.get_or_insert(site.error(problem.message));
            }
            Err(problem) if matches!(tag(node), "ml" | "globref") || !problem.is_unsupported => {
                warnings.push(site.error(format!("it is left out: {}", problem.message)))
            }
            _ => {}
        }
    }
    Ok((environment, warnings, mistake))
}

/// What a net can use before it has declared anything.
fn library(net: Node) -> Environment {
    let is_timed = children(net, "globbox").flat_map(|globals| globals.descendants()).any(|node| tag(node) == "timed");
    let mut options = children(net, "options").flat_map(|options| children(options, "option"));
    let is_real = options
        .any(|option| option.attribute("name") == Some("realtimestamp") && text_at(option, "value/boolean") == "true");
    Environment::with_time(is_real, if is_timed { Dialect::Timed } else { Dialect::Untimed })
}

fn reference(environment: &mut Environment, name: &str, node: Node) -> Declared<()> {
    let text = format!("val {name} = ref ({}\n)", text_at(node, "ml").trim_end_matches(';'));
    environment.declare(&text).map_err(|problem| quoted(problem, &text))
}

fn quoted(problem: Problem, text: &str) -> Problem {
    Problem { message: problem.quoting(text), ..problem }
}

fn mistake(message: &str) -> Problem {
    Problem::new(&(0..0), message)
}

fn unsupported(construct: &str) -> Problem {
    Problem { is_unsupported: true, ..mistake(&format!("{construct} is not supported")) }
}

fn variables(environment: &mut Environment, node: Node) -> Declared<()> {
    let colour = environment.colour(&text_at(node, "type/id"), &(0..0));
    for name in children(node, "id").map(text) {
        match &colour {
            Ok(colour) => environment.add_variable(&name, &name, colour),
            Err(problem) => environment.bar(&name, &problem.message),
        }
    }
    colour.map(drop)
}

fn colour_set(environment: &mut Environment, name: &str, node: Node) -> Declared<()> {
    let kind = kind(environment, node).inspect_err(|problem| environment.bar_colour(name, &problem.message))?;
    let colour = environment.add_colour_with(name, name, kind, find(node, "timed").is_some())?;
    environment.add_constructors(&colour);
    Ok(())
}

fn kind(environment: &Environment, colour: Node) -> Declared<Kind> {
    let node = elements(colour).find(|&child| !matches!(tag(child), "id" | "timed" | "declare" | "layout"));
    let node = node.ok_or_else(|| unsupported("a colour set that CPN Tools could not parse"))?;
    let named = |name: Option<Node>| environment.colour(&name.map(text).unwrap_or_default(), &(0..0));
    let (with, base) = (find(node, "with"), || named(find(node, "id")));
    let names = |node: Node| Vec::from_iter(children(node, "id").map(text));
    let bounds = |node: Option<Node>, of: &Type| node.map(|node| bounds(environment, node, of)).transpose();
    Ok(match tag(node) {
        "unit" => Kind::Unit(with.and_then(|with| names(with).pop()).unwrap_or("()".into())),
        "bool" => {
            Kind::Bool(with.and_then(|with| names(with).try_into().ok()).unwrap_or(["false".into(), "true".into()]))
        }
        "int" => Kind::Int(bounds(with, &Type::int())?),
        "intinf" => Kind::LargeInt(bounds(with, &Type::int())?),
        "real" => Kind::Real(
            with.map(|with| ends(environment, with, &Type::real()))
                .transpose()?
                .map(|[low, high]| low.real()..=high.real()),
        ),
        "time" if environment.time() == Type::real() => Kind::Real(None),
        "time" => Kind::LargeInt(None),
        "string" => Kind::Text(bounds(with, &Type::basic("string"))?, bounds(find(node, "with/and"), &Type::int())?),
        "enum" => Kind::Enumeration(distinct(names(node), String::as_str)?),
        "index" => Kind::Index(text_at(node, "id"), self::bounds(environment, node, &Type::int())?),
        "product" => match children(node, "id").map(|factor| named(Some(factor))).collect::<Declared<Vec<_>>>()? {
            factors if factors.len() > 1 => Kind::Product(factors),
            _ => return Err(mistake("a product needs two colour sets or more")),
        },
        "record" => {
            let field =
                |field| Ok((text_at(field, "id"), named(children(field, "id").nth(1).or(find(field, "type/id")))?));
            let fields = children(node, "recordfield").map(field).collect::<Declared<_>>()?;
            Kind::record(distinct(fields, |field: &(String, _)| &field.0)?)
        }
        "list" => Kind::List(base()?, bounds(with, &Type::int())?),
        "union" => {
            let argument = |field| find(field, "type/id").map(|name| named(Some(name))).transpose();
            let fields = children(node, "unionfield").map(|field| Ok((text_at(field, "id"), argument(field)?)));
            Kind::Union(distinct(fields.collect::<Declared<_>>()?, |field: &(String, _)| &field.0)?)
        }
        "alias" => Kind::Alias(base()?),
        "subset" => subset(environment, base()?, node)?,
        other => return Err(unsupported(&format!("a colour set of the kind `{other}`"))),
    })
}

fn distinct<T>(items: Vec<T>, name: impl Fn(&T) -> &str) -> Declared<Vec<T>> {
    let mut seen = rustc_hash::FxHashSet::default();
    match items.iter().map(name).find(|&name| !seen.insert(name)) {
        Some(name) => Err(mistake(&format!("`{name}` stands twice"))),
        None if items.is_empty() => Err(mistake("it is empty")),
        None => Ok(items),
    }
}

fn subset(environment: &Environment, base: Arc<Colour>, node: Node) -> Declared<Kind> {
    if let Some(members) = find(node, "with/ml") {
        let members = Vec::from_iter(evaluate(environment, members, &base.of.list())?.list().iter().cloned());
        return Ok(Kind::Listed(base, members));
    }
    match find(node, "by/ml").map(|by| evaluate(environment, by, &base.of.to(&Type::bool()))).transpose()? {
        Some(Value::Function(predicate)) => Ok(Kind::Filtered(base, predicate)),
        _ => Err(mistake("a subset needs `by` or `with`")),
    }
}

/// Two integers, or the codes of two letters.
fn bounds(environment: &Environment, node: Node, of: &Type) -> Declared<RangeInclusive<i64>> {
    let number = |value: Value| value.text().chars().next().map_or(value.int(), |letter| letter as i64);
    ends(environment, node, of).map(|ends| ends.map(number)).map(|[low, high]| low..=high)
}

fn ends(environment: &Environment, node: Node, of: &Type) -> Declared<[Value; 2]> {
    let ends = children(node, "ml").map(|end| evaluate(environment, end, of)).collect::<Declared<Vec<_>>>()?;
    match <[Value; 2]>::try_from(ends) {
        Ok([low, high]) if low > high => {
            let written = Vec::from_iter(children(node, "ml").map(text));
            Err(mistake(&format!("the range {} is empty", excerpt(&written.join("..")))))
        }
        ends => ends.map_err(|_| mistake("a range needs two bounds")),
    }
}

fn evaluate(environment: &Environment, node: Node, of: &Type) -> Declared<Value> {
    let text = text(node);
    let expr = parse_expression(&text, environment.dialect)
        .and_then(|expr| expr.ok_or_else(|| mistake("an expression is missing")));
    expr.and_then(|expr| environment.evaluate(&expr, of)).map_err(|problem| quoted(problem, &text))
}
