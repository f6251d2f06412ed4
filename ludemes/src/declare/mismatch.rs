//! Explains why a node does not fit its type, by following the closest signature down to the culprit.

use ludii_lang::{Diagnostic, Kind, Node, nearest};

use super::Param;
use super::matching::{Matcher, arguments_of};
use super::registry::{self, Entry};
use super::types::Type;

const MOST_SIGNATURES_SHOWN: usize = 8;
/// A set of words that is larger than this is left to the reference.
const MOST_WORDS_SHOWN: usize = 12;
/// The columns after which a signature goes on in a new line.
const SIGNATURE_WIDTH: usize = 76;
/// Calls with more unlabelled arguments than this are compared by the first ones only.
const MOST_ARGUMENTS_ALIGNED: usize = 24;

/// One way in which a call departs from a signature.
#[derive(Clone, Copy)]
enum Flaw<'n> {
    /// The argument is of the right sort, and the mistake is inside it.
    Inside(&'n Node, &'static Param),
    WrongType(&'n Node, &'static Param),
    Surplus(&'n Node),
    UnknownLabel(&'n Node),
    RepeatedLabel(&'n Node),
    Missing(&'static Param),
}

/// How far a call is from a signature, and its first flaw.
#[derive(Clone, Copy, Default)]
struct Distance<'n> {
    cost: u32,
    flaw: Option<Flaw<'n>>,
}

impl<'n> Distance<'n> {
    fn of(flaw: Flaw<'n>) -> Self {
        let cost = match flaw {
            Flaw::Inside(..) => 1,
            Flaw::WrongType(_, param) => 4 + u32::from(param.optional),
            _ => 4,
        };
        Self { cost, flaw: Some(flaw) }
    }

    fn then(self, later: Self) -> Self {
        // A missing argument often follows from another flaw, so it is reported last.
        let flaw = if matches!(self.flaw, Some(Flaw::Missing(_))) {
            later.flaw.or(self.flaw)
        } else {
            self.flaw.or(later.flaw)
        };
        Self { cost: self.cost + later.cost, flaw }
    }
}

/// An error, and the innermost node that would have to be replaced to mend it.
type Blame<'n> = (Diagnostic, &'n Node);

/// The error for a node that does not fit `expected`.
pub(crate) fn blame<'n>(matcher: &mut Matcher, node: &'n Node, expected: &Type) -> Blame<'n> {
    let error = match (&node.kind, node.head()) {
        (Kind::List(_), Some(head)) => return explain_call(matcher, node, head, expected),
        (Kind::List(_), None) => {
            Diagnostic::error(node.span, "a ludeme must begin with its name").label(format!("expected {expected}"))
        }
        (Kind::Array(items), _) => return explain_array(matcher, node, items, expected),
        (Kind::Symbol(word), _) => explain_word(node, word, expected),
        _ => wrong_type(node, expected),
    };
    (error, node)
}

fn wrong_type(node: &Node, expected: &Type) -> Diagnostic {
    Diagnostic::error(node.span, format!("expected {expected}, found {}", describe(node)))
        .label(format!("expected {expected}"))
}

fn describe(node: &Node) -> String {
    match &node.kind {
        Kind::List(_) => {
            let keyword = node.items().get(1).and_then(Node::symbol);
            let entries = registry::with_head(node.head().unwrap_or_default());
            let entry = entries.iter().find(|entry| entry.keyword.is_some() && entry.keyword == keyword);
            let name = entry.map_or(node.head().unwrap_or_default(), |entry| entry.name);
            format!("`({name}{})`", if node.items().len() > name.split(' ').count() { " …" } else { "" })
        }
        Kind::Array(_) => "an array".into(),
        Kind::Symbol(word) => format!("`{word}`"),
        Kind::Str(_) => "a string".into(),
        Kind::Int(value) => format!("the number {value}"),
        Kind::Float(value) => format!("the number {value}"),
    }
}

fn suggest(error: Diagnostic, nearest: Option<&str>) -> Diagnostic {
    match nearest {
        Some(name) => error.help(format!("did you mean `{name}`?")),
        None => error,
    }
}

fn explain_word(node: &Node, word: &str, expected: &Type) -> Diagnostic {
    let classes = expected.classes();
    if registry::with_head(word).iter().any(|entry| classes.contains(&entry.ludeme.class)) {
        return wrong_type(node, expected).help(format!("a ludeme stands in brackets: `({word} …)`"));
    }
    let (error, words) = (wrong_type(node, expected), expected.words());
    match nearest(word, words.iter().copied()) {
        None if classes.is_empty() && (2..=MOST_WORDS_SHOWN).contains(&words.len()) => {
            error.help(format!("write one of {}", words.join(", ")))
        }
        nearest => suggest(error, nearest),
    }
}

fn explain_array<'n>(matcher: &mut Matcher, node: &'n Node, items: &'n [Node], expected: &Type) -> Blame<'n> {
    let misfits = |item_type: &&Type| items.iter().filter(|item| !matcher.fits(item, item_type)).count();
    let Some(item_type) = expected.item_types().into_iter().min_by_key(misfits) else {
        return (wrong_type(node, expected), node);
    };
    match items.iter().find(|item| item.label.is_some() || !matcher.fits(item, item_type)) {
        Some(Node { label: Some(label), .. }) => {
            (Diagnostic::error(label.span, "the items of an array take no labels"), node)
        }
        Some(item) => blame(matcher, item, item_type),
        None => (wrong_type(node, expected), node),
    }
}

fn explain_call<'n>(matcher: &mut Matcher, call: &'n Node, head: &str, expected: &Type) -> Blame<'n> {
    let classes = expected.classes();
    let everywhere = registry::with_head(head);
    if everywhere.is_empty() {
        let heads = || registry::heads(|ludeme| classes.contains(&ludeme.class));
        let mends = |other: &&str| {
            let is_near = nearest(head, [*other]).is_some();
            is_near && registry::with_head(other).iter().any(|entry| matcher.bind(call, entry).is_some())
        };
        let fitting = nearest(head, heads().filter(mends)).or_else(|| nearest(head, heads()));
        let error = Diagnostic::error(call.items()[0].span, format!("unknown ludeme `{head}`"))
            .label(format!("expected {expected}"));
        return (suggest(error, fitting.or_else(|| nearest(head, registry::heads(|_| true)))), call);
    }
    if let Some(other) = everywhere.iter().find(|entry| matcher.signature(call, entry.ludeme.class).is_some())
        && !classes
            .iter()
            .any(|class| everywhere.iter().any(|entry| entry.ludeme.class == *class && entry.name == other.name))
    {
        return (wrong_type(call, expected).label(format!("this yields <{}>", other.ludeme.class)), call);
    }
    let entries: Vec<Entry> =
        everywhere.iter().filter(|entry| classes.contains(&entry.ludeme.class)).copied().collect();
    if entries.is_empty() {
        return (wrong_type(call, expected).label(format!("this yields <{}>", everywhere[0].ludeme.class)), call);
    }
    if let Some(error) = unknown_keyword(call, head, &entries) {
        return (error, call);
    }
    let keyed = entries.iter().any(|entry| entry.keyword.is_some() && arguments_of(call, entry).is_some());
    let rivals: Vec<Entry> = entries
        .iter()
        .filter(|entry| entry.keyword.is_some() == keyed && arguments_of(call, entry).is_some())
        .copied()
        .collect();
    let distances = rivals.iter().map(|entry| (distance(matcher, call, entry), entry));
    let Some((Distance { flaw: Some(flaw), .. }, entry)) = distances.min_by_key(|(distance, _)| distance.cost) else {
        let error = Diagnostic::error(call.span, format!("these arguments do not fit `{head}`"));
        return (with_signatures(error, &entries), call);
    };
    report(matcher, call, flaw, entry, &rivals)
}

fn report<'n>(matcher: &mut Matcher, call: &'n Node, flaw: Flaw<'n>, entry: &Entry, rivals: &[Entry]) -> Blame<'n> {
    let name = entry.name;
    let params = || rivals.iter().flat_map(|rival| rival.ludeme.params);
    let label_of = |node: &Node| {
        node.label.as_ref().map_or((node.span, String::new()), |label| (label.span, label.name.to_string()))
    };
    let error = match flaw {
        Flaw::Inside(node, param) => return blame(matcher, node, &param.accepts),
        Flaw::WrongType(node, param) => {
            let (error, culprit) = blame(matcher, node, &param.accepts);
            return (with_signatures(error, rivals), culprit);
        }
        Flaw::Surplus(node) => {
            let error = Diagnostic::error(node.span, format!("`{name}` does not take {} here", describe(node)))
                .label("unexpected argument");
            match params().find(|param| param.named && matcher.fits(node, &param.accepts)) {
                Some(param) => error.help(format!("it may need a label, such as `{}:`", param.label())),
                None => suggest(
                    error,
                    node.symbol().and_then(|word| nearest(word, params().flat_map(|param| param.accepts.words()))),
                ),
            }
        }
        Flaw::UnknownLabel(node) => {
            let (span, label) = label_of(node);
            let labels: Vec<String> = params().filter(|param| param.named).map(Param::label).collect();
            let error = Diagnostic::error(span, format!("`{name}` has no argument `{label}:`")).label("unknown label");
            let meant = nearest(&label, labels.iter().map(String::as_str)).map(|label| format!("{label}:"));
            suggest(error, meant.as_deref())
        }
        Flaw::RepeatedLabel(node) => {
            let (span, label) = label_of(node);
            Diagnostic::error(span, format!("`{label}:` is given twice"))
        }
        Flaw::Missing(param) => {
            let label = format!("{}{}", param.label(), if param.named { ":" } else { "" });
            Diagnostic::error(call.span, format!("`{name}` lacks its `{label}` argument"))
                .label(format!("needs {}", param.accepts))
        }
    };
    (with_signatures(error, rivals), call)
}

fn with_signatures(error: Diagnostic, entries: &[Entry]) -> Diagnostic {
    let mut lines: Vec<String> = entries
        .iter()
        .take(MOST_SIGNATURES_SHOWN)
        .flat_map(|entry| wrap(&entry.ludeme.signature(entry.name)))
        .collect();
    if entries.len() > MOST_SIGNATURES_SHOWN {
        lines.push(format!("and {} more", entries.len() - MOST_SIGNATURES_SHOWN));
    }
    error.note(format!("accepted: {}", lines.join("\n          ")))
}

/// The lines of a signature. Those after the first are indented.
pub(super) fn wrap(signature: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in signature.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < SIGNATURE_WIDTH => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("    {word}")),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// The error for a first argument that is a word which no signature of the ludeme knows, as in `(move Slid)`.
fn unknown_keyword(call: &Node, head: &str, entries: &[Entry]) -> Option<Diagnostic> {
    let first = call.items().get(1).filter(|node| node.label.is_none())?;
    let word = first.symbol()?;
    let mut words: Vec<&str> = entries.iter().filter_map(|entry| entry.keyword).collect();
    if words.is_empty() {
        return None;
    }
    let plain = entries.iter().filter(|entry| entry.keyword.is_none()).flat_map(|entry| entry.ludeme.params);
    words.extend(plain.filter(|param| !param.named).flat_map(|param| param.accepts.words()));
    if words.contains(&word) {
        return None;
    }
    let error = Diagnostic::error(first.span, format!("unknown ludeme `{head} {word}`"))
        .label(format!("`{head}` has no such form"));
    Some(match nearest(word, words) {
        Some(name) => error.help(format!("did you mean `{name}`?")),
        None => with_signatures(error, entries),
    })
}

fn distance<'n>(matcher: &mut Matcher, call: &'n Node, entry: &Entry) -> Distance<'n> {
    let params = entry.ludeme.params;
    let (labelled, mut unlabelled): (Vec<&Node>, Vec<&Node>) =
        arguments_of(call, entry).unwrap_or_default().iter().partition(|node| node.label.is_some());
    unlabelled.truncate(MOST_ARGUMENTS_ALIGNED);
    let mut total = align(matcher, &unlabelled, &params.iter().filter(|param| !param.named).collect::<Vec<_>>());
    let mut given = vec![false; params.len()];
    for node in labelled {
        let index =
            params.iter().position(|param| node.label.as_ref().is_some_and(|label| param.is_labelled(&label.name)));
        total = total.then(match index {
            None => Distance::of(Flaw::UnknownLabel(node)),
            Some(index) if std::mem::replace(&mut given[index], true) => Distance::of(Flaw::RepeatedLabel(node)),
            Some(index) => compare(matcher, node, &params[index]),
        });
    }
    let absent = params.iter().zip(given).filter(|(param, given)| param.named && !param.optional && !given);
    absent.fold(total, |total, (param, _)| total.then(Distance::of(Flaw::Missing(param))))
}

/// The cheapest way to read `nodes` as arguments of `params`, in order.
fn align<'n>(matcher: &mut Matcher, nodes: &[&'n Node], params: &[&'static Param]) -> Distance<'n> {
    let mut rest = vec![vec![Distance::default(); params.len() + 1]; nodes.len() + 1];
    for n in (0..=nodes.len()).rev() {
        for p in (0..=params.len()).rev() {
            let (node, param) = (nodes.get(n), params.get(p));
            let taken = node.zip(param).map(|(node, param)| compare(matcher, node, param).then(rest[n + 1][p + 1]));
            let skipped = param.map(|param| {
                if param.optional { rest[n][p + 1] } else { Distance::of(Flaw::Missing(param)).then(rest[n][p + 1]) }
            });
            let dropped = node.map(|node| Distance::of(Flaw::Surplus(node)).then(rest[n + 1][p]));
            rest[n][p] = [taken, skipped, dropped].into_iter().flatten().min_by_key(|way| way.cost).unwrap_or_default();
        }
    }
    rest[0][0]
}

fn compare<'n>(matcher: &mut Matcher, node: &'n Node, param: &'static Param) -> Distance<'n> {
    if matcher.fits(node, &param.accepts) {
        Distance::default()
    } else if resembles(matcher, node, &param.accepts) {
        Distance::of(Flaw::Inside(node, param))
    } else {
        Distance::of(Flaw::WrongType(node, param))
    }
}

/// Whether a node that does not fit was probably meant for this type.
fn resembles(matcher: &mut Matcher, node: &Node, expected: &Type) -> bool {
    match (&node.kind, node.head()) {
        (Kind::List(_), Some(head)) => {
            let (classes, entries) = (expected.classes(), registry::with_head(head));
            if entries.is_empty() {
                return nearest(head, registry::heads(|ludeme| classes.contains(&ludeme.class))).is_some();
            }
            let is_something_else = entries.iter().any(|entry| matcher.signature(node, entry.ludeme.class).is_some());
            !is_something_else && entries.iter().any(|entry| classes.contains(&entry.ludeme.class))
        }
        (Kind::Array(items), _) => expected.item_types().iter().any(|item_type| {
            items.iter().any(|item| matcher.fits(item, item_type) || resembles(matcher, item, item_type))
        }),
        (Kind::Symbol(word), _) => nearest(word, expected.words()).is_some(),
        _ => false,
    }
}
