//! Keeps the findings of studies for all agents that play by the same rules, and on disk for later runs.

use std::any::Any;
use std::collections::VecDeque;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Findings, Study};
use crate::profile::Profile;
use crate::search::Weights;
use crate::stored::{self, Format};
use crate::{Advice, Result};

/// Raise the version whenever a study would come to other findings.
const FORMAT: Format = Format { kind: "study", version: 4 };
/// The games whose studies are kept in memory.
const MOST_KEPT: usize = 32;

static FOLDER: OnceLock<PathBuf> = OnceLock::new();
static KEPT: Mutex<VecDeque<Arc<Memory>>> = Mutex::new(VecDeque::new());

/// Lets agents keep what they find out about games in a folder, which is made if need be. Only the first call counts.
///
/// The folder is a cache: agents play the same without it, and one that cannot be used is passed over.
pub fn remember_studies_in(folder: PathBuf) {
    FOLDER.get_or_init(|| folder);
}

/// The study of one game.
#[derive(Debug)]
pub(crate) struct Memory {
    fingerprint: Option<u64>,
    pub(crate) profile: Profile,
    guess: Findings,
    /// The findings after each stage so far, and whether there will be no more.
    stages: Mutex<(Vec<Findings>, bool)>,
    /// The [`Study`], unless it is over or has been cancelled. One thread at a time works on it.
    study: Mutex<Option<Box<dyn Any + Send>>>,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u32,
    game: String,
    terms: Vec<String>,
    stages: Vec<Findings>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Memory {
    pub(crate) fn of<G: Advice>(game: &G) -> Result<Arc<Self>> {
        let fingerprint = game.fingerprint();
        if let Some(known) = lock(&KEPT).iter().find(|known| known.fingerprint == fingerprint) {
            return Ok(Arc::clone(known));
        }
        let (profile, stages) = (Profile::of(game)?, path(fingerprint).and_then(|path| recall(game, &path)));
        let stages = Mutex::new(stages.map_or((Vec::new(), false), |stages| (stages, true)));
        let memory = Arc::new(Self {
            fingerprint,
            profile,
            guess: Findings::guess(game, &profile),
            stages,
            study: Mutex::default(),
        });
        if fingerprint.is_some() {
            let mut kept = lock(&KEPT);
            kept.push_front(Arc::clone(&memory));
            kept.truncate(MOST_KEPT);
        }
        Ok(memory)
    }

    /// The findings after a stage, counted from 0, or after the last that is complete by a deadline.
    pub(crate) fn findings<G: Advice>(&self, game: &G, stage: usize, deadline: Option<Instant>) -> Result<Findings> {
        let is_known = || {
            let (stages, is_over) = &*lock(&self.stages);
            *is_over || stages.len() > stage
        };
        if !is_known() {
            let mut slot = lock(&self.study);
            // It is out of its place while it works, so that cancelling leaves no half-made step behind.
            let kept = slot.take().and_then(|study| study.downcast().ok());
            let mut study: Box<Study<G>> = kept.unwrap_or_else(|| Box::new(Study::new(game, self.profile)));
            while !is_known() && study.complete_stage(game, deadline)? {
                self.enter(game, &study);
            }
            *slot = (!study.is_over()).then_some(study);
        }
        let stages = &lock(&self.stages).0;
        Ok(stages.get(stage).or(stages.last()).unwrap_or(&self.guess).clone())
    }

    fn enter<G: Advice>(&self, game: &G, study: &Study<G>) {
        let (stages, is_over) = &mut *lock(&self.stages);
        if study.stage > stages.len() {
            stages.push(study.findings.clone());
        }
        *is_over = study.is_over();
        if let Some(path) = path(self.fingerprint).filter(|_| *is_over) {
            let (format, version, terms) = (FORMAT.name(), FORMAT.version, names_of_terms(game));
            _ = write(&path, &File { format, version, game: game.name().into(), terms, stages: stages.clone() });
        }
    }
}

fn path(fingerprint: Option<u64>) -> Option<PathBuf> {
    Some(FOLDER.get()?.join(format!("{:016x}-{}.json", fingerprint?, env!("CARGO_PKG_VERSION"))))
}

fn names_of_terms<G: Advice>(game: &G) -> Vec<String> {
    game.terms().into_iter().map(|term| term.name).collect()
}

fn recall<G: Advice>(game: &G, path: &Path) -> Option<Vec<Findings>> {
    let file: File = stored::read(path, FORMAT, Ok).ok()?;
    let fits = |findings: &Findings| {
        let is_sound = |weights: &Weights| {
            weights.all.len() == file.terms.len() << u32::from(weights.length.is_some())
                && weights.length.is_none_or(|length| length > 0.0)
                && weights.all.iter().all(|it| it.is_finite())
        };
        findings.weights.as_ref().is_none_or(is_sound)
    };
    (file.terms == names_of_terms(game) && file.stages.iter().all(fits)).then_some(file.stages)
}

fn write(path: &Path, file: &File) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(&serde_json::to_vec(file)?)?;
    Ok(draft.persist(path).map(drop)?)
}
