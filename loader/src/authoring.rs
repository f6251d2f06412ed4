//! What an author can ask of a loaded game: its likely mistakes, why its rules do what they do, and its tests.

use ludii_authoring::{Answer, Question, Subject};
use ludii_lang::Diagnostic;
use ludii_ludemes::{Chance, Fault, MoveList, Random};

use crate::loader::with_ample_stack;
use crate::{LoadedGame, Report, Source};

/// How one of an author's tests came out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestOutcome {
    /// Its name.
    pub name: String,
    /// The line on which it begins.
    pub line: usize,
    /// The first of its steps that failed.
    pub failure: Option<Report>,
}

impl LoadedGame {
    fn subject(&self) -> Subject<'_> {
        let Self { sources, file, library, description, origin, .. } = self;
        Subject { sources, file: *file, library, selection: &origin.selection, description }
    }

    /// Warnings of what compiles but was probably not meant, such as a define that is never used.
    pub fn lints(&self) -> Report {
        Report::new(&self.sources, with_ample_stack(|| self.subject().lints()))
    }

    /// Answers a question about the position after some moves. The answer may tell what is hidden from the players.
    ///
    /// `moves` are indices into the lists of legal moves, and `draws` are all that chance has drawn, in order.
    ///
    /// ```
    /// use ludii_authoring::Question;
    /// use ludii_loader::{Loader, Source};
    ///
    /// let game = Loader::new().load(&Source::find("tic-tac-toe")?, &Default::default())?;
    /// let answer = game.debug(&[4], &[], &Question::Move("b2".into()));
    /// assert_eq!(answer.remarks[1].text, "`(sites Empty)` does not hold b2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn debug(&self, moves: &[usize], draws: &[u32], question: &Question) -> Answer {
        with_ample_stack(|| self.subject().debug(moves, draws, question))
    }

    /// Runs the tests in a text, or tells why that cannot be read.
    pub fn run_tests(&self, tests: &Source) -> Result<Vec<TestOutcome>, Report> {
        let mut sources = self.sources.clone();
        let results = with_ample_stack(|| self.subject().run_tests(&mut sources, tests.name(), tests.text()));
        let outcomes = results.map_err(|errors| Report::new(&sources, errors))?.into_iter().map(|result| {
            let failure = result.failure.map(|failure| Report::new(&sources, vec![failure]));
            TestOutcome { name: result.name, line: result.line, failure }
        });
        Ok(outcomes.collect())
    }

    /// Plays a random game with each seed. The first fault comes with its seed, and otherwise there may be a warning.
    pub fn check_by_playing(&self, seeds: impl Iterator<Item = u64>) -> Result<Report, (u64, Report)> {
        let (mut games, mut ended) = (0, 0);
        for seed in seeds {
            let mut moves = 0;
            let has_ended = self.play_at_random(seed, &mut moves).map_err(|fault| {
                let mut error = fault.diagnostic().clone().help(format!("`--playouts 1 --seed {seed}` repeats it"));
                error.message += &format!(" (seed {seed}, move {})", moves + 1);
                (seed, Report::new(&self.sources, vec![error]))
            })?;
            (games, ended) = (games + 1, ended + usize::from(has_ended));
        }
        let message = format!("no random game of {games} ended before the limit on turns or moves");
        let warning =
            Diagnostic::warning(self.description.game.items()[0].span, message).label("this may have no way to end");
        Ok(Report::new(&self.sources, Vec::from_iter((games > 0 && ended == 0).then_some(warning))))
    }

    /// Tells whether the rules ended the game. A playout would be quicker, but evaluates only the moves that it draws.
    fn play_at_random(&self, seed: u64, made: &mut usize) -> Result<bool, Fault> {
        let (mut random, mut moves) = (Random::new(seed), MoveList::new());
        let mut state = self.start(&mut random)?;
        loop {
            self.legal_moves(&state, &mut moves)?;
            let Some(chosen) = moves.get(random.below(moves.len().max(1) as u32) as usize) else { break };
            self.apply(&mut state, chosen, &mut random)?;
            *made += 1;
        }
        Ok(self.outcome(&state).is_some_and(|outcome| !outcome.was_cut_off()))
    }
}
