//! Lends the server this crate's loader and records.

use std::sync::OnceLock;

use ludii_authoring::{Answer, Assistant, Question};
use ludii_rs::agents::{self, Rules};
use ludii_rs::view::Layout;
use ludii_rs::{
    Fault, Game, LoadedGame, LoadedNet, Loader, Node, OptionCategory, Origin, Record, Report, Ruleset, Source,
};
use ludii_web::{Compiled, Host, Mistake, Script, Transcript, Turn};

pub(super) struct Compiler {
    loader: Loader,
    assistant: OnceLock<Assistant>,
}

impl Compiler {
    pub(super) fn new(loader: Loader) -> Self {
        Self { loader, assistant: OnceLock::new() }
    }
}

impl Host for Compiler {
    fn embedded_games(&self) -> Vec<(String, String)> {
        Source::embedded_names().filter_map(|name| Some((name.into(), Source::embedded(name)?.text().into()))).collect()
    }

    fn compile(&self, script: &Script) -> Result<Box<dyn Compiled>, Vec<Mistake>> {
        let mut origin = Origin::new(Source::new("game.lud", &script.text));
        origin.definitions = script.definitions.iter().map(|text| Source::new("game.def", text)).collect();
        origin.subgames = script.subgames.iter().map(|(name, text)| Source::new(name, text)).collect();
        (origin.selection, origin.is_complete) = (script.selection(), script.is_complete);
        Ok(Box::new(Loaded(origin.load_with(self.loader.clone()).map_err(mistakes)?)))
    }

    fn record_script(&self, record: &str) -> Result<Script, String> {
        let record = parse(record)?;
        let origin = record.origin();
        Ok(if origin.source.is_net() { net_script(&origin.source) } else { script(origin) })
    }

    fn record_transcript(&self, record: &str, game: &Game) -> Result<Transcript, String> {
        let record = parse(record)?;
        let mut draws = record.draws();
        let mut transcript = Transcript { opening: draws.next().unwrap_or_default(), turns: Vec::new() };
        let note = |history: &<Game as Rules>::History, moves: &<Game as Rules>::Moves, index| {
            let text = game.move_texts(history.state(), moves).swap_remove(index);
            transcript.turns.push(Turn { index, text, draws: draws.next().unwrap_or_default(), seat: None });
        };
        record.replay(game, note).map_err(|error| error.to_string())?;
        Ok(transcript)
    }

    fn embedded_nets(&self) -> Vec<Script> {
        Source::embedded_net_names().filter_map(|name| Some(net_script(&Source::embedded(name)?))).collect()
    }

    fn embedded_file(&self, path: &str) -> Option<&'static [u8]> {
        Source::embedded_file(path)
    }

    fn net_record(&self, script: &Script, firings: &[String]) -> Result<String, String> {
        let file = script.net.as_ref().ok_or("the game is no net")?;
        let skin = file.skin.as_ref().map(|skin| Source::new(format!("{}.properties", file.name), skin));
        let extension = if script.text.contains("<pnml") { "pnml" } else { "cpn" };
        let net = load_net(&Source::new(format!("{}.{extension}", file.name), &script.text).with_skin(skin))?;
        Ok(Record::of_firings(&net, firings).map_err(|error| error.to_string())?.to_string())
    }

    fn record_firings(&self, record: &str) -> Result<Vec<String>, String> {
        let record = parse(record)?;
        record.firings(&load_net(&record.origin().source)?).map_err(|error| error.to_string())
    }

    fn assistant(&self) -> Option<&Assistant> {
        Some(self.assistant.get_or_init(|| self.loader.assistant()))
    }
}

struct Loaded(LoadedGame);

impl Compiled for Loaded {
    fn game(&self) -> &Game {
        &self.0
    }

    fn script(&self) -> Script {
        script(&self.0.origin().snapshot())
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
        [self.0.warnings(), self.0.doubts()].into_iter().flat_map(mistakes).collect()
    }

    fn locate(&self, fault: &Fault) -> Vec<Mistake> {
        mistakes(self.0.report(fault))
    }

    fn record(&self, transcript: &Transcript) -> agents::Result<String> {
        let (indices, draws) = choices(transcript);
        Ok(Record::of_choices(self.0.origin(), self.game(), &indices, &draws)?.to_string())
    }

    fn debug(&self, transcript: &Transcript, question: &Question) -> Option<Answer> {
        let (indices, draws) = choices(transcript);
        Some(self.0.debug(&indices, &draws, question))
    }
}

/// The index of each move, and all the draws.
fn choices(Transcript { opening, turns }: &Transcript) -> (Vec<usize>, Vec<u32>) {
    let draws = opening.iter().chain(turns.iter().flat_map(|turn| &turn.draws));
    (turns.iter().map(|turn| turn.index).collect(), draws.copied().collect())
}

fn script(origin: &Origin) -> Script {
    let mut script = Script::new(origin.source.text(), origin.selection.clone());
    script.definitions = origin.definitions.iter().map(|source| source.text().into()).collect();
    script.subgames = origin.subgames.iter().map(|game| (game.name().into(), game.text().into())).collect();
    script.is_complete = origin.is_complete;
    script
}

fn net_script(net: &Source) -> Script {
    Script::of_net(net.name(), net.text(), net.skin().map(|skin| skin.text().into()))
}

fn load_net(source: &Source) -> Result<LoadedNet, String> {
    LoadedNet::load(source).map_err(|report| report.to_string())
}

fn parse(record: &str) -> Result<Record, String> {
    record.parse().map_err(|error: ludii_rs::RecordError| error.to_string())
}

fn mistakes(report: Report) -> Vec<Mistake> {
    report.in_own_file().map(|diagnostic| (diagnostic.clone(), diagnostic.span.range())).collect()
}
