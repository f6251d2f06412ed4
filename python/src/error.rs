//! Turns the engine's errors into the exceptions of `ludii_rs._errors`.

use ludii_lang::Severity;
use ludii_rs::{Error, Report};
use pyo3::exceptions::{PyFileNotFoundError, PyValueError};
use pyo3::{PyErr, import_exception};

import_exception!(ludii_rs._errors, AgentError);
import_exception!(ludii_rs._errors, DescriptionError);
import_exception!(ludii_rs._errors, IllegalMoveError);
import_exception!(ludii_rs._errors, RuleError);

/// A diagnostic's severity, message, file, line and column.
pub(crate) type Finding = (&'static str, String, String, usize, usize);

pub(crate) fn findings(report: &Report) -> Vec<Finding> {
    let severity = |severity| if severity == Severity::Error { "error" } else { "warning" };
    report
        .diagnostics()
        .map(|(one, at)| (severity(one.severity), one.message.clone(), at.file, at.line, at.column))
        .collect()
}

/// What both `DescriptionError` and `RuleError` are made from.
pub(crate) fn particulars(report: &Report) -> (String, Vec<Finding>, String) {
    (report.to_string(), findings(report), report.render(false))
}

pub(crate) fn faulty(report: &Report) -> PyErr {
    DescriptionError::new_err(particulars(report))
}

pub(crate) fn unloadable(error: Error) -> PyErr {
    match &error {
        Error::Description(report) => faulty(report),
        Error::UnknownGame { .. } => PyFileNotFoundError::new_err(error.to_string()),
        Error::Read { cause, .. } => std::io::Error::new(cause.kind(), error.to_string()).into(),
        _ => PyValueError::new_err(error.to_string()),
    }
}
