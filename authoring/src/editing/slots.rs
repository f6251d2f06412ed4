//! Works out what may stand at a place, from the signatures of the calls around it.

use ludii_lang::syntax::Bracket;
use ludii_ludemes::reference::{Accepts, Parameter};

use super::fitting::{MAX_DEPTH, Scope, Spelling};
use crate::term::{Form, Term};

/// What a place takes.
#[derive(Clone, Default)]
pub(super) enum Wanted {
    TopLevel,
    /// Nothing is known, as at the top of a define.
    #[default]
    Anything,
    /// Something that is no ludeme, as in `metadata`.
    Foreign,
    OneOf(Vec<Accepts>),
}

impl Wanted {
    pub(super) fn admits(&self, spelling: &Spelling) -> bool {
        match self {
            Self::TopLevel => matches!(spelling.entry.yields(), "game" | "advice"),
            Self::Anything => true,
            Self::Foreign => false,
            Self::OneOf(types) => types.iter().any(|accepts| accepts.classes().contains(&spelling.entry.yields())),
        }
    }
}

/// A signature that a call may have, and what it takes at one place.
pub(super) struct Reading {
    pub(super) spelling: &'static Spelling,
    /// The word of its name that belongs there.
    pub(super) keyword: Option<&'static str>,
    /// The parameters that a value there could be for.
    pub(super) parameters: Vec<Parameter>,
}

/// How much of a call a signature has to account for. Each is tried when those before it leave no signature.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rigour {
    AllArguments,
    EarlierArguments,
    AnyYield,
    NameOnly,
}

impl Scope<'_> {
    /// What is wanted at the end of a path. `outer` is what is wanted of `terms` themselves.
    pub(super) fn wanted(&self, terms: &[Term], path: &[usize], outer: Wanted) -> Wanted {
        let parents = Term::along(terms, path).into_iter().zip(path.iter().skip(1));
        parents.fold(outer, |wanted, (parent, &index)| self.wanted_inside(parent, index, wanted))
    }

    fn wanted_inside(&self, parent: &Term, index: usize, outer: Wanted) -> Wanted {
        match (&parent.form, parent.head(), outer) {
            (Form::Group(Bracket::Angle), ..) => Wanted::Anything,
            (_, Some("define"), _) if index > 1 => Wanted::Anything,
            (_, Some("define" | "metadata" | "option" | "rulesets"), _) | (.., Wanted::Foreign) => Wanted::Foreign,
            (Form::Group(Bracket::Curly), _, Wanted::OneOf(types)) => {
                let items: Vec<_> = types.into_iter().flat_map(Accepts::items).collect();
                let suits = |item: &Accepts| parent.parts[..index].iter().all(|part| self.fits(part, *item));
                Wanted::OneOf(if items.iter().any(suits) { items.into_iter().filter(suits).collect() } else { items })
            }
            (Form::Group(Bracket::Round), _, outer) if index == 0 => outer,
            (_, Some(_), outer) if !Spelling::of(parent).is_empty() => {
                let parameters = self.readings(parent, index, &outer).into_iter().flat_map(|one| one.parameters);
                Wanted::OneOf(parameters.map(Parameter::accepts).collect())
            }
            (Form::Group(Bracket::Round), None, outer) => self.deeper(|| self.wanted_by_define(parent, index, outer)),
            _ => Wanted::Anything,
        }
    }

    /// An argument of a define has to fit where its marker first stands.
    fn wanted_by_define(&self, call: &Term, index: usize, outer: Wanted) -> Wanted {
        // A level of defines counts for many, because every call on the way to its marker may open another.
        self.depth.set(self.depth.get() + MAX_DEPTH / 5);
        self.marker(call, index).map_or(Wanted::Anything, |(body, path)| self.wanted(body, &path, outer))
    }

    /// The signatures whose keyword an argument of a define would be, as in `(sites #1)`.
    pub(super) fn keywords_by_define(&self, call: &Term, index: usize, outer: Wanted) -> Vec<Reading> {
        let Some((body, path)) = self.marker(call, index).filter(|(_, path)| path.len() > 1) else { return Vec::new() };
        let (way, last) = (&path[..path.len() - 1], path[path.len() - 1]);
        let mut readings =
            self.readings(Term::along(body, way)[way.len() - 1], last.max(1), &self.wanted(body, way, outer));
        readings.retain(|reading| reading.keyword.is_some());
        readings
    }

    /// The body of the define that is called, and the way to the first marker of an argument in it.
    fn marker(&self, call: &Term, index: usize) -> Option<(&[Term], Vec<usize>)> {
        let (body, marker) = (self.body(call.callee()?)?, format!("#{index}"));
        let path = Term::find(body, &|term| term.word() == Some(&marker));
        Some((body, path.filter(|_| call.parts[index].label.is_none())?))
    }

    /// The signatures that a call may have, going by all but its part at `index`, which is not its head.
    pub(super) fn readings(&self, call: &Term, index: usize, outer: &Wanted) -> Vec<Reading> {
        let with = |rigour| -> Vec<_> {
            let admitted = Spelling::of(call).iter().filter(|one| rigour >= Rigour::AnyYield || outer.admits(one));
            admitted.filter_map(|spelling| self.reading(spelling, &call.parts[1..], index - 1, rigour)).collect()
        };
        let rigours = [Rigour::AllArguments, Rigour::EarlierArguments, Rigour::AnyYield, Rigour::NameOnly];
        rigours.into_iter().map(with).find(|readings| !readings.is_empty()).unwrap_or_default()
    }

    fn reading(&self, spelling: &'static Spelling, arguments: &[Term], at: usize, rigour: Rigour) -> Option<Reading> {
        let (earlier, focus) = (&arguments[..at], &arguments[at]);
        if !spelling.is_begun_by(earlier) {
            return None;
        }
        let Some(earlier) = earlier.get(spelling.keywords.len()..) else {
            let keyword = spelling.keywords.get(at).copied();
            let is_free = focus.label.is_none() && (focus.form == Form::Hole || focus.is_marker());
            return is_free.then_some(Reading { spelling, keyword, parameters: Vec::new() });
        };
        let later = if rigour == Rigour::AllArguments { &arguments[at + 1..] } else { &[] };
        let places = match rigour {
            Rigour::NameOnly => (0..=spelling.positional.len()).collect(),
            _ => self.consume(spelling, vec![0], earlier),
        };
        let leaves_room = |places: Vec<usize>| !self.consume(spelling, places, later).is_empty();
        let parameters: Vec<_> = match &focus.label {
            Some((label, _)) => vec![spelling.labelled(label).filter(|_| leaves_room(places.clone()))?],
            None => {
                let is_reached = |index: &usize| places.iter().any(|&at| spelling.reachable(at).contains(index));
                let indices = (0..spelling.positional.len()).filter(is_reached).filter(|at| leaves_room(vec![at + 1]));
                indices.map(|index| spelling.positional[index]).collect()
            }
        };
        let is_possible = !parameters.is_empty() || (focus.form == Form::Hole && leaves_room(places));
        is_possible.then_some(Reading { spelling, keyword: None, parameters })
    }
}
