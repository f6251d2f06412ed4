//! Tries the items of options that are not selected, for their mistakes and for what they put to use.

use std::collections::HashSet;
use std::ops::Range;

use ludii_lang::limits::MAX_EXPANDED_TOKENS;
use ludii_lang::{Description, Diagnostic, FileId, OptionItem, Selection, Sources, Span, expand_counting};
use ludii_ludemes::Review;

use crate::Subject;

type Place = (FileId, Range<usize>);

fn place(span: Span) -> Place {
    (span.file(), span.range())
}

/// What has been found under the choices of options that were tried so far.
pub(super) struct Survey<'a> {
    subject: Subject<'a>,
    /// The work done, as a share of what one description may take to expand or to compile.
    effort: f64,
    /// The pieces and variables that no choice puts to use.
    unused: Vec<Diagnostic>,
    /// Each slip, with the place where it is written.
    slips: Vec<(Place, Diagnostic)>,
    /// The places of the warnings that loading gives, and those that are sound under some choice.
    settled: HashSet<Place>,
}

impl<'a> Survey<'a> {
    /// The slips of a description under any of its options, as far as a bounded effort can find them.
    pub(super) fn warnings(subject: Subject<'a>) -> Vec<Diagnostic> {
        let (description, mut review) = (subject.description, Review::of(subject.description));
        let settled = description.warnings.iter().chain(&review.warnings).map(|warning| place(warning.span)).collect();
        let mut survey = Self { subject, effort: review.effort, unused: subject.unused(), slips: Vec::new(), settled };
        review.warnings.clear();
        survey.note(description, review, Diagnostic::clone);
        let errors = survey.try_others();
        let Self { unused, slips, settled, .. } = survey;
        let slips = slips.into_iter().filter(|(place, _)| !settled.contains(place)).map(|(_, slip)| slip);
        let mut seen = HashSet::new();
        errors.into_iter().chain(slips).filter(|warning| seen.insert(place(warning.span))).chain(unused).collect()
    }

    /// Tries each other item and each ruleset, and gives the errors of those that work in no way.
    fn try_others(&mut self) -> Vec<Diagnostic> {
        let Description { options, rulesets, .. } = self.subject.description;
        let others = options.iter().enumerate().flat_map(|(category, option)| {
            let items = option.items.iter().enumerate().filter(|&(index, _)| index != option.chosen);
            items.map(move |(_, item)| (category, item))
        });
        let mut failed: Vec<_> =
            others.clone().filter_map(|item| Some((item, self.try_items(&[item])?.err()?))).collect();
        let mut errors = Vec::new();
        for ruleset in rulesets.iter().filter(|ruleset| !ruleset.is_chosen && !ruleset.options.is_empty()) {
            let selection = || Selection { options: Vec::new(), ruleset: Some(ruleset.name.clone()) };
            match self.attempt(selection, &format!("the ruleset `{}`", ruleset.short_name()), ruleset.span) {
                Some(Ok(())) => failed.retain(|((_, item), _)| !ruleset.options.contains(&item.path)),
                Some(Err(error)) => errors.push(error),
                None => break,
            }
        }
        // An item may be meant to go with an item of another option.
        failed.retain(|&(item, _)| {
            let partners = others.clone().filter(|other| other.0 != item.0);
            !partners.map_while(|other| self.try_items(&[item, other])).any(|tried| tried.is_ok())
        });
        failed.into_iter().map(|(_, error)| error).chain(errors).collect()
    }

    /// Tries some items, each with the index of its option, in place of those that are selected.
    fn try_items(&mut self, items: &[(usize, &OptionItem)]) -> Option<Result<(), Diagnostic>> {
        let options = &self.subject.description.options;
        let selection = || {
            let mut paths: Vec<_> = options.iter().map(|option| option.chosen_item().path.clone()).collect();
            items.iter().for_each(|&(category, item)| paths[category].clone_from(&item.path));
            Selection { options: paths, ruleset: None }
        };
        let names: Vec<_> = items.iter().map(|(_, item)| format!("`{}`", item.path)).collect();
        self.attempt(selection, &format!("the option {}", names.join(" and ")), items[0].1.span)
    }

    /// Reviews the description under a selection that is called `name` at `span`, unless the effort is used up.
    fn attempt(
        &mut self,
        selection: impl FnOnce() -> Selection,
        name: &str,
        span: Span,
    ) -> Option<Result<(), Diagnostic>> {
        if self.effort >= 1.0 {
            return None;
        }
        let Subject { file, library, .. } = self.subject;
        let (mut sources, mut tokens, selection) = (self.subject.sources.clone(), 0, selection());
        let expanded = expand_counting(&mut sources, file, library, &selection, &mut tokens);
        let reviewed = expanded.map_err(|mut errors| errors.swap_remove(0)).and_then(|description| {
            let mut review = Review::of(&description);
            self.effort += review.effort;
            review.error.take().map_or(Ok((description, review)), Err)
        });
        self.effort += tokens as f64 / MAX_EXPANDED_TOKENS as f64;
        let placed =
            |diagnostic: &Diagnostic| placed(&sources, file, diagnostic, span).note(format!("this is so with {name}"));
        Some(reviewed.map_err(|error| placed(&error)).map(|(description, review)| {
            if !self.unused.is_empty() {
                let still = Subject { sources: &sources, description: &description, ..self.subject }.unused();
                self.unused.retain(|lint| still.iter().any(|other| other.message == lint.message));
            }
            self.note(&description, review, placed);
        }))
    }

    fn note(&mut self, description: &Description, review: Review, placed: impl Fn(&Diagnostic) -> Diagnostic) {
        let slips = description.slips.iter().chain(&description.warnings).chain(&review.slips).chain(&review.warnings);
        let faulty: HashSet<_> = slips.clone().map(|slip| place(slip.span)).collect();
        self.settled.extend(review.sound.into_iter().map(place).filter(|place| !faulty.contains(place)));
        for slip in slips {
            if self.slips.iter().all(|(known, _)| *known != place(slip.span)) {
                self.slips.push((place(slip.span), placed(slip)));
            }
        }
    }
}

/// A diagnostic of a variant as a warning in the file. One that has no place there is put at the `fallback`.
fn placed(sources: &Sources, file: FileId, diagnostic: &Diagnostic, fallback: Span) -> Diagnostic {
    let mut warning = sources.within(file, diagnostic).into_warning();
    if warning.span.file() != file {
        warning.span = fallback;
    }
    warning
}
