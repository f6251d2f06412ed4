//! Tells whether a term fits a type, giving the benefit of the doubt to whatever is unfinished or unexpanded.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::LazyLock;

use ludii_lang::syntax::Bracket;
use ludii_ludemes::reference::{self, Accepts, Entry, Parameter};

use crate::Assistant;
use crate::term::{Form, Term, defines};

/// Defines and brackets that nest deeper than this fit anything.
pub(super) const MAX_DEPTH: usize = 100;

/// One name of one signature.
pub(super) struct Spelling {
    pub(super) entry: Entry,
    pub(super) name: &'static str,
    /// The words after the head.
    pub(super) keywords: Vec<&'static str>,
    /// The parameters that take no label.
    pub(super) positional: Vec<Parameter>,
}

pub(super) static SPELLINGS: LazyLock<BTreeMap<&str, Vec<Spelling>>> = LazyLock::new(|| {
    let mut by_head = BTreeMap::<_, Vec<_>>::new();
    for (entry, &name) in reference::ludemes().flat_map(|entry| entry.names().iter().map(move |name| (entry, name))) {
        let mut words = name.split(' ');
        let positional = entry.parameters().filter(|parameter| !parameter.is_labelled()).collect();
        let head = words.next().unwrap_or(name);
        by_head.entry(head).or_default().push(Spelling { entry, name, keywords: words.collect(), positional });
    }
    by_head
});

impl Spelling {
    pub(super) fn of(call: &Term) -> &'static [Self] {
        call.head().and_then(|head| SPELLINGS.get(head)).map_or(&[], Vec::as_slice)
    }

    /// Whether the terms after a head begin with the keywords, as far as there are terms.
    pub(super) fn is_begun_by(&self, arguments: &[Term]) -> bool {
        self.keywords.iter().zip(arguments).all(|(&keyword, term)| term.word() == Some(keyword) || term.is_marker())
    }

    pub(super) fn labelled(&self, label: &str) -> Option<Parameter> {
        self.entry
            .parameters()
            .find(|parameter| parameter.is_labelled() && parameter.name().eq_ignore_ascii_case(label))
    }

    /// The indices of the positional parameters that can come next, when all before `first` are done with.
    pub(super) fn reachable(&self, first: usize) -> std::ops::Range<usize> {
        let optional = self.positional.iter().skip(first).take_while(|parameter| parameter.is_optional()).count();
        first..self.positional.len().min(first + optional + 1)
    }
}

/// The defines that a text can call.
pub(super) struct Scope<'a> {
    pub(super) assistant: &'a Assistant,
    /// The text's own `(define …)` forms.
    pub(super) own: BTreeMap<&'a str, &'a Term>,
    /// What each call may yield, by its address. It is empty if nothing is known.
    classes: RefCell<HashMap<*const Term, Rc<[&'static str]>>>,
    pub(super) depth: Cell<usize>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(assistant: &'a Assistant, terms: &'a [Term]) -> Self {
        Self { assistant, own: defines(terms).collect(), classes: RefCell::default(), depth: Cell::new(0) }
    }

    pub(super) fn body(&self, name: &str) -> Option<&'a [Term]> {
        self.own.get(name).map(|form| &form.parts[2..]).or_else(|| self.assistant.bodies.get(name).map(Vec::as_slice))
    }

    /// The one value that a term stands for once defines are followed, or `None` if it could be any number of values.
    fn resolve<'t>(&self, mut term: &'t Term) -> Option<&'t Term>
    where
        'a: 't,
    {
        for _ in 0..MAX_DEPTH {
            match term.callee().and_then(|name| self.body(name)) {
                Some([only]) if only.label.is_none() => term = only,
                Some(_) => return None,
                None => return Some(term).filter(|term| !term.is_marker()),
            }
        }
        None
    }

    pub(super) fn fits(&self, term: &Term, accepts: Accepts) -> bool {
        let Some(term) = self.resolve(term) else { return true };
        match &term.form {
            Form::Word(word) if word.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit()) => {
                accepts.takes_number()
            }
            Form::Word(word) => word == ".." || accepts.words().contains(&word.as_str()),
            Form::Str(_) => accepts.takes_string(),
            Form::Group(Bracket::Curly) => {
                accepts.items().into_iter().any(|item| term.parts.iter().all(|part| self.fits(part, item)))
            }
            Form::Group(Bracket::Round) => {
                let (possible, accepted) = (self.classes(term), accepts.classes());
                accepted.iter().any(|class| possible.is_empty() || possible.contains(class))
            }
            Form::Group(Bracket::Angle) | Form::Hole => true,
        }
    }

    /// Whether a define is worth offering for a type: its first value has to fit.
    pub(super) fn begins_with(&self, name: &str, accepts: Accepts) -> bool {
        let mut first = self.body(name).and_then(<[Term]>::first);
        for _ in 0..MAX_DEPTH {
            let Some(body) = first.and_then(Term::callee).and_then(|name| self.body(name)) else { break };
            first = body.first();
        }
        first.is_some_and(|first| first.label.is_none() && self.fits(first, accepts))
    }

    fn classes(&self, call: &Term) -> Rc<[&'static str]> {
        if let Some(known) = self.classes.borrow().get(&std::ptr::from_ref(call)) {
            return Rc::clone(known);
        }
        // A define that calls itself finds this.
        self.classes.borrow_mut().insert(call, Rc::default());
        let classes: Rc<[_]> = self.deeper(|| self.spellings(call)).iter().map(|one| one.entry.yields()).collect();
        self.classes.borrow_mut().insert(call, Rc::clone(&classes));
        classes
    }

    /// Runs a step of a recursion, or gives nothing once that is too deep.
    pub(super) fn deeper<T: Default>(&self, step: impl FnOnce() -> T) -> T {
        let depth = self.depth.replace(self.depth.get() + 1);
        let result = if depth < MAX_DEPTH { step() } else { T::default() };
        self.depth.set(depth);
        result
    }

    /// The signatures that a call fits, or failing that, those that it names.
    pub(super) fn spellings(&self, call: &Term) -> Vec<&'static Spelling> {
        let arguments = call.parts.get(1..).unwrap_or_default();
        let named: Vec<_> = Spelling::of(call).iter().filter(|spelling| spelling.is_begun_by(arguments)).collect();
        let mut places = Vec::new();
        for &spelling in &named {
            let rest = arguments.get(spelling.keywords.len()..);
            places.push(rest.map(|rest| self.consume(spelling, vec![0], rest)).unwrap_or_default());
        }
        let keep = |is_good: &dyn Fn(&Spelling, usize) -> bool| -> Vec<_> {
            let good = named.iter().zip(&places).filter(|(one, places)| places.iter().any(|&at| is_good(one, at)));
            good.map(|(&spelling, _)| spelling).collect()
        };
        let whole = keep(&|spelling, at| spelling.positional[at..].iter().all(|parameter| parameter.is_optional()));
        [whole, keep(&|_, _| true)].into_iter().find(|found| !found.is_empty()).unwrap_or(named)
    }

    /// Reads some arguments. A place is the number of positional parameters that are done with; none is left on a misfit.
    pub(super) fn consume(&self, spelling: &Spelling, mut places: Vec<usize>, arguments: &[Term]) -> Vec<usize> {
        for term in arguments {
            let Some(&first) = places.first() else { break };
            if let Some((label, _)) = &term.label {
                places.retain(|_| spelling.labelled(label).is_some());
            } else if self.resolve(term).is_none() {
                places = (first..=spelling.positional.len()).collect();
            } else {
                let is_reached = |index: &usize| places.iter().any(|&at| spelling.reachable(at).contains(index));
                let taking = (first..spelling.positional.len()).filter(is_reached);
                let taking = taking.filter(|&index| self.fits(term, spelling.positional[index].accepts()));
                places = taking.map(|index| index + 1).collect();
            }
        }
        places
    }
}
