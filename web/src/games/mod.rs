//! The games on offer, and their compiled forms.

mod gallery;
mod ludemes;
mod mistakes;
mod nets;
mod playable;
mod saving;
mod summary;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

pub(crate) use gallery::{Gallery, Home, Stamp};
use ludemes::{Description, Dressed};
use nets::NetGame;
pub(crate) use playable::{Account, Draws, Look, Playable, Position, Sequel, require_time};
pub(crate) use saving::{Replacing, revision};

use crate::failure::Result;
use crate::work::lock;
use crate::{Host, Script};

/// Compiles games. Tables with the same text and options share one, and a changed file is simply another text.
pub(crate) struct Games {
    pub(crate) host: Box<dyn Host>,
    in_use: Mutex<HashMap<Script, Weak<Description>>>,
}

impl Games {
    pub(crate) fn new(host: Box<dyn Host>) -> Self {
        Self { host, in_use: Mutex::default() }
    }

    /// A game, with the pictures and sounds that it has at its home.
    pub(crate) fn load(&self, script: &Script, home: &Home) -> Result<Arc<dyn Playable>> {
        Ok(match &script.net {
            Some(file) => Arc::new(NetGame::new(&*self.host, script, file, home)?),
            None => Arc::new(Dressed::new(self.compile(script)?, home)?),
        })
    }

    fn compile(&self, script: &Script) -> Result<Arc<Description>> {
        if let Some(description) = lock(&self.in_use).get(script).and_then(Weak::upgrade) {
            return Ok(description);
        }
        let description = Arc::new(Description::new(&*self.host, script)?);
        let mut in_use = lock(&self.in_use);
        in_use.retain(|_, description| description.strong_count() > 0);
        in_use.insert(script.clone(), Arc::downgrade(&description));
        Ok(description)
    }
}
