//! Why a request or a message is refused.

use std::io;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::protocol::Diagnostic;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Failure {
    pub(crate) code: Code,
    pub(crate) message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Code {
    Malformed,
    TooLarge,
    NotFound,
    Forbidden,
    Stale,
    OutOfTurn,
    Illegal,
    Conflict,
    Description,
    Busy,
    Storage,
}

impl Code {
    /// A failure of this kind. The message is a sentence for the player.
    pub(crate) fn because(self, message: impl Into<String>) -> Failure {
        Failure { code: self, message: message.into(), diagnostics: Vec::new() }
    }

    pub(crate) fn unless(self, is_fine: bool, message: &str) -> Result<()> {
        if is_fine { Ok(()) } else { Err(self.because(message)) }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Code::Storage.because(format!("The server cannot use its files: {error}."))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::Malformed => StatusCode::BAD_REQUEST,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::Forbidden => StatusCode::FORBIDDEN,
            Code::Stale | Code::OutOfTurn | Code::Conflict => StatusCode::CONFLICT,
            Code::Illegal | Code::Description => StatusCode::UNPROCESSABLE_ENTITY,
            Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Code::Storage => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, Json(self)).into_response()
    }
}
