//! Runs the tests that an author keeps beside a game.

mod reading;

use std::collections::BTreeSet;

use ludii_lang::{Diagnostic, FileId, Kind, Node, Sources, Span};
use ludii_ludemes::inspect::Value;
use ludii_ludemes::view::Choice;
use ludii_ludemes::{Random, State};

use crate::Subject;
use crate::debugger::naming::Position;
use crate::debugger::wording::{Narrator, list};
use crate::debugger::{Scripted, diagnostic, explain_move, inspect};
use reading::{Step, Test, Verb};

/// How one test came out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// Its name.
    pub name: String,
    /// The line on which it begins.
    pub line: usize,
    /// The first of its steps that failed.
    pub failure: Option<Diagnostic>,
}

impl Subject<'_> {
    /// Runs the tests in a text, which is added to `sources`. Those must be a clone of the subject's.
    ///
    /// # Errors
    /// The mistakes that keep the text from being read as tests.
    pub fn run_tests(self, sources: &mut Sources, name: &str, text: &str) -> Result<Vec<TestResult>, Vec<Diagnostic>> {
        let file = sources.add(name, text);
        let description = ludii_lang::expand_fragment(sources, self.file, file, self.library, self.selection)?;
        let tests = reading::tests(&description.fragment, file)?;
        let result = |(index, test): (usize, &Test)| {
            let failure = self.run_test(sources, file, index, test).err();
            TestResult { name: test.name.into(), line: sources.location(test.span).line, failure }
        };
        Ok(tests.iter().enumerate().map(result).collect())
    }

    /// Expands the game and the tests again under one test's options, and runs that test.
    fn run_test(self, sources: &mut Sources, file: FileId, index: usize, test: &Test) -> Result<(), Diagnostic> {
        let first = |mut errors: Vec<Diagnostic>| {
            let mut error = errors.swap_remove(0);
            error.span = if error.span == Span::default() { test.span } else { error.span };
            error
        };
        let selection = test.selection.as_ref().unwrap_or(self.selection);
        let description =
            ludii_lang::expand_fragment(sources, self.file, file, self.library, selection).map_err(first)?;
        let tests = reading::tests(&description.fragment, file).map_err(first)?;
        let test = tests.get(index).unwrap_or(test);
        let holds = test.steps.iter().filter(|step| step.verb == Verb::Holds);
        let conditions: Vec<_> = holds.flat_map(|step| step.arguments).collect();
        let inspected = inspect(&with_start(&description.game, test.start), &conditions, test.mover)?;

        let mut chance = Scripted { draws: test.draws.clone().into_iter(), rest: Random::new(test.seed) };
        let position =
            Position::new(&inspected, inspected.game().start(&mut chance).map_err(diagnostic)?).map_err(diagnostic)?;
        let subject = Subject { sources, description: &description, ..self };
        let mut run = Run { subject, position, conditions: 0 };
        test.steps.iter().try_for_each(|step| run.step(step, &mut chance))
    }
}

/// A game with other start rules.
fn with_start(game: &Node, start: Option<&Node>) -> Node {
    let mut game = game.clone();
    if let (Kind::List(parts), Some(start)) = (&mut game.kind, start)
        && let Some(Node { kind: Kind::List(rules), .. }) = parts.iter_mut().find(|part| part.head() == Some("rules"))
    {
        rules.retain(|part| part.head() != Some("start"));
        rules.insert(rules.iter().position(|part| part.head() == Some("meta")).unwrap_or(0) + 1, start.clone());
    }
    game
}

struct Run<'a> {
    subject: Subject<'a>,
    position: Position<'a>,
    /// How many conditions have been tested.
    conditions: usize,
}

impl Run<'_> {
    fn step(&mut self, &Step { verb, span, arguments }: &Step, chance: &mut Scripted) -> Result<(), Diagnostic> {
        for argument in arguments.iter().filter(|_| verb != Verb::Winner) {
            let text = argument.string().unwrap_or_default();
            match verb {
                Verb::Holds => self.holds(argument)?,
                Verb::Play => {
                    let state = self.after(argument, chance)?;
                    self.position = Position::new(self.position.inspected, state).map_err(diagnostic)?;
                }
                Verb::Wins => {
                    let mover = self.position.inspected.game().mover(&self.position.state);
                    let (winners, result) = self.result(&self.after(argument, &mut chance.clone())?);
                    if !mover.is_some_and(|mover| winners.is_some_and(|winners| winners.contains(&mover))) {
                        return Err(Diagnostic::error(argument.span, format!("{text} does not win")).label(result));
                    }
                }
                Verb::Illegal => match (self.position.meant(text).is_empty(), self.position.unknown_site(text)) {
                    (false, _) => return Err(self.explain(argument, "is legal")),
                    (_, Some(site)) => {
                        return Err(Diagnostic::error(argument.span, format!("the board has no site `{site}`")));
                    }
                    _ => {}
                },
                _ => drop(self.legal(argument)?),
            }
        }
        let (winners, result) = self.result(&self.position.state);
        let expected = match verb {
            Verb::Only => return self.only(arguments, span),
            Verb::Winner => Some(arguments.iter().filter_map(reading::seat).collect::<BTreeSet<_>>()),
            Verb::Draw => Some(Default::default()),
            Verb::GoesOn => None,
            _ => return Ok(()),
        };
        if winners == expected.map(Vec::from_iter) {
            Ok(())
        } else {
            Err(Diagnostic::error(span, result).label("expected this"))
        }
    }

    /// The winners, unless the game goes on, and the same in words.
    fn result(&self, state: &State) -> (Option<Vec<usize>>, String) {
        let game = self.position.inspected.game();
        let Some(outcome) = game.outcome(state) else { return (None, "the game goes on".into()) };
        let winners: Vec<_> = (1..=game.players()).filter(|&player| outcome.is_winner(player)).collect();
        let names = list(winners.iter().map(|player| format!("P{player}")), " and ");
        let words = if winners.is_empty() {
            "the game is over, and nobody has won".into()
        } else {
            format!("the game is won by {names}")
        };
        (Some(winners), words)
    }

    fn legal(&self, written: &Node) -> Result<Vec<&Choice>, Diagnostic> {
        let meant = self.position.meant(written.string().unwrap_or_default());
        if meant.is_empty() { Err(self.explain(written, "is not legal")) } else { Ok(meant) }
    }

    /// The position after a move.
    fn after(&self, written: &Node, chance: &mut Scripted) -> Result<State, Diagnostic> {
        let index = match self.legal(written)?[..] {
            [only] => only.moves[0],
            ref several => {
                let error = Diagnostic::error(written.span, format!("{} could mean several moves", written.kind));
                return Err(error.help(format!("write one of {}", labels(several.iter().copied()))));
            }
        };
        let (game, mut state) = (self.position.inspected.game(), self.position.state.clone());
        let chosen = self.position.moves.get(index).expect("a choice stands for listed moves");
        game.apply(&mut state, chosen, chance).map_err(|fault| diagnostic(fault).also(written.span, "in this move"))?;
        Ok(state)
    }

    fn only(&self, expected: &[Node], span: Span) -> Result<(), Diagnostic> {
        let named: Vec<_> =
            expected.iter().flat_map(|one| self.position.meant(one.string().unwrap_or_default())).collect();
        let others: Vec<_> = self.position.choices.iter().filter(|choice| !named.contains(choice)).collect();
        if others.is_empty() {
            return Ok(());
        }
        Err(Diagnostic::error(span, "there are other legal moves")
            .note(format!("they are {}", labels(others.into_iter()))))
    }

    fn holds(&mut self, condition: &Node) -> Result<(), Diagnostic> {
        let inspected = self.position.inspected;
        let (value, reasons) = inspected.value(self.conditions, &self.position.state).map_err(diagnostic)?;
        self.conditions += 1;
        let mut narrator = Narrator::new(self.subject);
        narrator.tell(inspected, &reasons);
        match value {
            Value::Truth(true) => Ok(()),
            Value::Truth(false) => {
                Err(noting(Diagnostic::error(condition.span, "this condition is false"), narrator, 0))
            }
            _ => Err(Diagnostic::error(condition.span, "`holds` takes conditions").label("expected <boolean>")),
        }
    }

    fn explain(&self, written: &Node, verdict: &str) -> Diagnostic {
        let (text, mut narrator) = (written.string().unwrap_or_default(), Narrator::new(self.subject));
        let error = Diagnostic::error(written.span, format!("{text} {verdict}"));
        if self.position.choices.is_empty() {
            return error.note(self.result(&self.position.state).1);
        }
        if let Some(site) = self.position.unknown_site(text) {
            return error.note(format!("the board has no site `{site}`"));
        }
        explain_move(&self.position, text, &mut narrator)
            .err()
            .into_iter()
            .for_each(|fault| narrator.complain(fault.diagnostic()));
        let error = noting(error, narrator, 1);
        if self.position.meant(text).is_empty() {
            error.help(format!("the legal moves are {}", labels(self.position.choices.iter())))
        } else {
            error
        }
    }
}

/// Adds what a narrator has said after its first `skipped` remarks.
fn noting(error: Diagnostic, narrator: Narrator, skipped: usize) -> Diagnostic {
    let mut answer = narrator.answer;
    answer.remarks.drain(..skipped.min(answer.remarks.len()));
    answer.remarks.iter_mut().for_each(|remark| remark.depth = remark.depth.saturating_sub(1));
    if answer.remarks.is_empty() { error } else { error.note(answer.to_string()) }
}

fn labels<'c>(choices: impl ExactSizeIterator<Item = &'c Choice>) -> String {
    list(choices.map(|choice| format!("\"{}\"", choice.label)), " ")
}
