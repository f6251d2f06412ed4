//! What can go wrong while agents play.

/// The result of a call that plays a game or sets up an agent.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure of a game or of an agent.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rule failed. For a ludeme game this holds a [`ludii_ludemes::Fault`].
    #[error(transparent)]
    Rule(Box<dyn std::error::Error + Send + Sync>),
    /// An agent cannot be set up as it was asked for.
    #[error("{0}")]
    Setup(String),
    /// An agent has lost its game by misbehaving, for this reason. Other games can go on.
    #[error("{0}")]
    Forfeit(String),
}

impl From<ludii_ludemes::Fault> for Error {
    fn from(fault: ludii_ludemes::Fault) -> Self {
        Self::Rule(Box::new(fault))
    }
}

impl Error {
    /// The fault of a ludeme game, which knows the place of the rule.
    pub fn fault(&self) -> Option<&ludii_ludemes::Fault> {
        if let Self::Rule(cause) = self { cause.downcast_ref() } else { None }
    }
}
