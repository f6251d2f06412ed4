//! A Petri net together with its files.

use std::ops::Deref;
use std::path::Path;

use ludii_lang::{Diagnostic, Sources, Span};
use ludii_petri::{Error, Net};

use crate::{Origin, Report, Source};

/// A [`Net`], to which it dereferences, and the texts that its errors point into.
///
/// ```
/// use ludii_loader::{LoadedNet, Source};
///
/// let net = LoadedNet::load(&Source::find("space")?)?;
/// assert_eq!(net.levels().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct LoadedNet {
    net: Net,
    origin: Origin,
}

impl LoadedNet {
    /// Reads a net with its [skin](Source::skin), and checks it.
    pub fn load(source: &Source) -> Result<Self, Report> {
        let name = Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy();
        match Net::load(&name, source.text(), source.skin().map(Source::text)) {
            Ok(net) => Ok(Self { net, origin: Origin::new(source.clone()) }),
            Err(error) => Err(report(source, &[error], Diagnostic::error)),
        }
    }

    /// What the net was read from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The slips that did not stop it from loading, and the files of its skin that are missing.
    pub fn warnings(&self) -> Report {
        let source = &self.origin.source;
        let folder = source.path().and_then(Path::parent);
        let missing = self.skin().missing(|file| folder.is_none_or(|folder| folder.join(file).is_file()));
        report(source, &[self.net.warnings(), &missing].concat(), Diagnostic::warning)
    }

    /// Shows where in the file an inscription failed.
    pub fn report(&self, error: &Error) -> Report {
        report(&self.origin.source, std::slice::from_ref(error), Diagnostic::error)
    }
}

impl Deref for LoadedNet {
    type Target = Net;

    fn deref(&self) -> &Net {
        &self.net
    }
}

fn report(source: &Source, errors: &[Error], diagnostic: fn(Span, String) -> Diagnostic) -> Report {
    let mut sources = Sources::default();
    let [net, skin] = [source, source.skin().unwrap_or(source)].map(|file| sources.add(file.name(), file.text()));
    let span = |error: &Error| Span::new(if error.is_in_skin() { skin } else { net }, error.range());
    Report::new(&sources, errors.iter().map(|error| diagnostic(span(error), error.to_string())).collect())
}
