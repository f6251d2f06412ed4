//! Reads `NAME[:key=value,…]`.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// The key whose value runs to the end of the text, commas included.
const LAST_KEY: &str = "cmd";

/// An agent's name and settings, such as `uct:iterations=1000,threads=2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    text: String,
    name: String,
    settings: Vec<(String, String)>,
}

impl Spec {
    /// The part before the colon.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The value of a setting, as it is written.
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.settings.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// Whether the agent runs a program or reads a file that the spec names.
    pub fn reaches_outside(&self) -> bool {
        Self::names_outsider(&self.name)
    }

    pub(crate) fn names_outsider(name: &str) -> bool {
        matches!(name, "exec" | "learned" | "policy")
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.settings.iter().map(|(key, _)| key.as_str())
    }

    pub(crate) fn error(&self, problem: impl fmt::Display) -> Error {
        Error::Setup(format!("agent `{}`: {problem}", self.text.escape_debug()))
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, mut rest) = text.split_once(':').unwrap_or((text, ""));
        let mut spec = Self { text: text.into(), name: name.trim().into(), settings: Vec::new() };
        if spec.name.is_empty() {
            return Err(spec.error("expected a name, as in `uct` or `uct:iterations=1000`"));
        }
        while !rest.is_empty() {
            let (setting, others) = rest.split_once(',').unwrap_or((rest, ""));
            let Some((key, value)) = setting.split_once('=') else {
                return Err(spec.error(format!("expected `key=value`, found `{}`", setting.escape_debug())));
            };
            let (value, others) = if key.trim() == LAST_KEY { (&rest[key.len() + 1..], "") } else { (value, others) };
            if spec.setting(key.trim()).is_some() {
                return Err(spec.error(format!("`{}` is set twice", key.trim().escape_debug())));
            }
            spec.settings.push((key.trim().into(), value.trim().into()));
            rest = others;
        }
        Ok(spec)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_keeps_its_commas() {
        let spec: Spec = "exec:timeout=2, cmd=bot --depths=1,2".parse().unwrap();
        assert_eq!((spec.name(), spec.setting("timeout")), ("exec", Some("2")));
        assert_eq!(spec.setting("cmd"), Some("bot --depths=1,2"));
    }

    #[test]
    fn malformed_settings_are_named() {
        let error = |text: &str| text.parse::<Spec>().unwrap_err().to_string();
        assert_eq!(error("uct:1000"), "agent `uct:1000`: expected `key=value`, found `1000`");
        assert_eq!(error("uct:c=1,c=2"), "agent `uct:c=1,c=2`: `c` is set twice");
        assert!(error(":c=1").contains("expected a name"));
    }
}
