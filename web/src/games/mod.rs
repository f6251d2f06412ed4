//! The games on offer, and their compiled forms.

mod gallery;
mod playable;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

pub(crate) use gallery::Gallery;
pub(crate) use playable::Playable;

use crate::failure::Result;
use crate::work::lock;
use crate::{Host, Script};

/// Compiles games. Tables with the same text and options share one, and a changed file is simply another text.
pub(crate) struct Games {
    pub(crate) host: Box<dyn Host>,
    in_use: Mutex<HashMap<Arc<Script>, Weak<Playable>>>,
}

impl Games {
    pub(crate) fn new(host: Box<dyn Host>) -> Self {
        Self { host, in_use: Mutex::default() }
    }

    pub(crate) fn compile(&self, script: Script) -> Result<Arc<Playable>> {
        if let Some(playable) = lock(&self.in_use).get(&script).and_then(Weak::upgrade) {
            return Ok(playable);
        }
        let playable = Arc::new(Playable::new(&*self.host, script)?);
        let mut in_use = lock(&self.in_use);
        in_use.retain(|_, playable| playable.strong_count() > 0);
        in_use.insert(Arc::clone(&playable.script), Arc::downgrade(&playable));
        Ok(playable)
    }
}
