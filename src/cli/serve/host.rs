//! Lends the server this crate's loader and records.

use ludii_rs::agents;
use ludii_rs::view::Layout;
use ludii_rs::{Fault, Game, LoadedGame, Loader, Node, OptionCategory, Report, Ruleset, Source};
use ludii_web::{Compiled, Host, Leashed, Mistake, Script, Transcript};

const NO_RECORDS: &str = "this version has no records";

pub(super) struct Compiler(pub(super) Loader);

impl Host for Compiler {
    fn embedded_games(&self) -> Vec<(String, String)> {
        Source::embedded_names().filter_map(|name| Some((name.into(), Source::embedded(name)?.text().into()))).collect()
    }

    fn compile(&self, script: &Script) -> Result<Box<dyn Compiled>, Vec<Mistake>> {
        let mut loader = self.0.clone();
        for text in &script.definitions {
            loader.add_definitions(&Source::new("game.def", text)).map_err(mistakes)?;
        }
        let game = loader.load(&Source::new("game.lud", &script.text), &script.selection()).map_err(mistakes)?;
        Ok(Box::new(Loaded(game)))
    }

    fn record_script(&self, _: &str) -> Result<Script, String> {
        Err(NO_RECORDS.into())
    }

    fn record_transcript(&self, _: &str, _: &Leashed) -> Result<Transcript, String> {
        Err(NO_RECORDS.into())
    }
}

struct Loaded(LoadedGame);

impl Compiled for Loaded {
    fn game(&self) -> &Game {
        &self.0
    }

    fn options(&self) -> &[OptionCategory] {
        self.0.options()
    }

    fn rulesets(&self) -> &[Ruleset] {
        self.0.rulesets()
    }

    fn info(&self, entry: &str) -> Option<&str> {
        self.0.info(entry)
    }

    fn metadata(&self) -> Option<&Node> {
        self.0.metadata()
    }

    fn layout(&self) -> Result<Layout, Vec<Mistake>> {
        self.0.layout().map_err(mistakes)
    }

    fn warnings(&self) -> Vec<Mistake> {
        mistakes(self.0.warnings())
    }

    fn locate(&self, fault: &Fault) -> Vec<Mistake> {
        mistakes(self.0.report(fault))
    }

    fn record(&self, _: &Transcript) -> agents::Result<String> {
        Err(agents::Error::Setup(NO_RECORDS.into()))
    }
}

fn mistakes(report: Report) -> Vec<Mistake> {
    report.call_sites().map(|(diagnostic, bytes)| (diagnostic.clone(), bytes)).collect()
}
