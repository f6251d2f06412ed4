//! Answers the protocol's requests.

use gen_lsp_types::{CompletionItemKind, Position, Range, SymbolKind};
use lsp_server::ErrorCode;
use serde_json::{Value, from_value, json};

use super::document::{Document, uri_of};
use super::{Server, diagnostics};
use crate::editing::hover::Signature;
use crate::editing::navigation::{self, Declaration, Symbol};
use crate::{Article, Completion, CompletionKind};

const SENDS_WHOLE_TEXT: u8 = 1;
const PLAIN_TEXT: u8 = 1;
const SNIPPET: u8 = 2;

type Refusal = (ErrorCode, String);
type Handler = fn(&Server, &Asked) -> Result<Value, Refusal>;

/// A request about an open document.
struct Asked<'a> {
    uri: &'a str,
    document: &'a Document,
    text: &'a str,
    params: &'a Value,
}

pub(super) fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": SENDS_WHOLE_TEXT },
        "completionProvider": { "triggerCharacters": ["(", "\"", ":", "<"] },
        "hoverProvider": true,
        "signatureHelpProvider": { "triggerCharacters": [" ", ":"] },
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
    })
}

impl Server<'_> {
    pub(super) fn answer(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        let handler: Handler = match method {
            "shutdown" => return Ok(Value::Null),
            "textDocument/completion" => completion,
            "textDocument/hover" => hover,
            "textDocument/signatureHelp" => signature_help,
            "textDocument/definition" => definition,
            "textDocument/references" => references,
            "textDocument/prepareRename" => prepare_rename,
            "textDocument/rename" => rename,
            "textDocument/documentSymbol" => |_, asked| Ok(symbols(asked.document, navigation::outline(asked.text))),
            "textDocument/formatting" => formatting,
            "textDocument/codeAction" => {
                |_, asked| Ok(diagnostics::fixes(asked.uri, &asked.params["context"]["diagnostics"]).into())
            }
            _ => return Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        };
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
        let document = self.documents.get(uri).ok_or((ErrorCode::InvalidParams, format!("`{uri}` is not open")))?;
        handler(self, &Asked { uri, document, text: &document.text, params: &params })
    }
}

impl Asked<'_> {
    fn offset(&self) -> Result<usize, Refusal> {
        let position = from_value(self.params["position"].clone());
        Ok(self.document.offset(position.map_err(|error| (ErrorCode::InvalidParams, format!("no position: {error}")))?))
    }

    fn location(&self, bytes: std::ops::Range<usize>) -> Value {
        json!({ "uri": self.uri, "range": self.document.range(bytes) })
    }

    fn edit(&self, bytes: std::ops::Range<usize>, text: &str) -> Value {
        json!({ "range": self.document.range(bytes), "newText": text })
    }
}

fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}

fn completion(server: &Server, asked: &Asked) -> Result<Value, Refusal> {
    let found = server.assistant.complete(asked.text, asked.offset()?);
    let is_quoted = asked.text[found.range.clone()].starts_with('"');
    let convert = |(rank, Completion { label, insert, caret, kind, detail, doc }): (usize, Completion)| {
        let is_snippet = server.takes_snippets && caret < insert.len();
        let escape = |text: &str| text.replace('\\', "\\\\").replace('$', "\\$");
        let text = if is_snippet { format!("{}$0{}", escape(&insert[..caret]), &insert[caret..]) } else { insert };
        json!({
            "filterText": if is_quoted { &label } else { label.trim_matches('"') },
            "label": label,
            "kind": match kind {
                CompletionKind::Name => CompletionItemKind::Value,
                CompletionKind::Word => CompletionItemKind::EnumMember,
                CompletionKind::Label => CompletionItemKind::Property,
                CompletionKind::Ludeme => CompletionItemKind::Function,
                CompletionKind::Define => CompletionItemKind::Module,
                CompletionKind::Option => CompletionItemKind::Variable,
            },
            "detail": detail,
            "documentation": markdown(&doc),
            "sortText": format!("{rank:05}"),
            "insertTextFormat": if is_snippet { SNIPPET } else { PLAIN_TEXT },
            "textEdit": asked.edit(found.range.clone(), &text),
        })
    };
    Ok(json!({ "isIncomplete": false, "items": found.items.into_iter().enumerate().map(convert).collect::<Vec<_>>() }))
}

fn hover(server: &Server, asked: &Asked) -> Result<Value, Refusal> {
    let Some(found) = server.assistant.hover(asked.text, asked.offset()?) else { return Ok(Value::Null) };
    let page = |Article { signature, meaning, example }: &Article| {
        let example =
            if example.is_empty() { String::new() } else { format!("\n\nExample:\n```ludii\n{example}\n```") };
        format!("```ludii\n{signature}\n```\n{meaning}{example}")
    };
    let text = found.articles.iter().map(page).collect::<Vec<_>>().join("\n\n---\n\n");
    Ok(json!({ "contents": markdown(&text), "range": asked.document.range(found.range) }))
}

fn signature_help(server: &Server, asked: &Asked) -> Result<Value, Refusal> {
    let found = server.assistant.signatures(asked.text, asked.offset()?);
    let Some(first) = found.first() else { return Ok(Value::Null) };
    // An index past the last parameter marks none.
    let active = |signature: &Signature| signature.active.unwrap_or(signature.parameters.len());
    let convert = |signature: &Signature| {
        let (mut label, mut parameters) = (format!("({}", signature.name), Vec::new());
        for parameter in &signature.parameters {
            let start = label.encode_utf16().count() + 1;
            label = format!("{label} {parameter}");
            parameters.push(json!({ "label": [start, start + parameter.len()] }));
        }
        json!({
            "label": label + ")",
            "documentation": markdown(&signature.meaning),
            "parameters": parameters,
            "activeParameter": active(signature),
        })
    };
    let signatures: Vec<_> = found.iter().map(convert).collect();
    Ok(json!({ "signatures": signatures, "activeSignature": 0, "activeParameter": active(first) }))
}

/// The standard ludemeplexes are built in, and have no file to go to.
fn definition(server: &Server, asked: &Asked) -> Result<Value, Refusal> {
    Ok(match server.assistant.declaration(asked.text, asked.offset()?) {
        Some(Declaration::Here(bytes)) => asked.location(bytes),
        Some(Declaration::Library(place)) => uri_of(&place.file).map_or(Value::Null, |uri| {
            let position = Position::new(place.line as u32 - 1, place.column as u32 - 1);
            json!({ "uri": uri, "range": Range::new(position, position) })
        }),
        None => Value::Null,
    })
}

fn references(_: &Server, asked: &Asked) -> Result<Value, Refusal> {
    let Some(uses) = navigation::uses(asked.text, asked.offset()?) else { return Ok(Value::Null) };
    let declarations = uses.declarations.into_iter().filter(|_| asked.params["context"]["includeDeclaration"] == true);
    Ok(declarations.chain(uses.calls).map(|bytes| asked.location(bytes)).collect())
}

fn prepare_rename(_: &Server, asked: &Asked) -> Result<Value, Refusal> {
    Ok(json!(navigation::uses(asked.text, asked.offset()?).map(|uses| asked.document.range(uses.current))))
}

fn rename(server: &Server, asked: &Asked) -> Result<Value, Refusal> {
    let name = asked.params["newName"].as_str().unwrap_or_default().trim_matches('"');
    let places = server.assistant.rename(asked.text, asked.offset()?, name);
    let places = places.map_err(|reason| (ErrorCode::RequestFailed, reason))?;
    Ok(json!({ "changes": { asked.uri: places.into_iter().map(|bytes| asked.edit(bytes, name)).collect::<Vec<_>>() } }))
}

fn symbols(document: &Document, outline: Vec<Symbol>) -> Value {
    let convert = |Symbol { head, name, range, focus, children }: Symbol| {
        json!({
            "kind": match head.as_str() {
                "game" | "match" => SymbolKind::Class,
                "define" => SymbolKind::Function,
                "option" | "rulesets" => SymbolKind::Enum,
                "item" | "ruleset" => SymbolKind::EnumMember,
                _ if name.is_some() => SymbolKind::Object,
                _ => SymbolKind::Namespace,
            },
            "detail": if name.is_some() { head.as_str() } else { "" },
            "name": name.as_ref().unwrap_or(&head),
            "range": document.range(range),
            "selectionRange": document.range(focus),
            "children": symbols(document, children),
        })
    };
    outline.into_iter().map(convert).collect()
}

/// A text that does not parse stays as it is. Its diagnostics say why.
fn formatting(server: &Server, asked: &Asked) -> Result<Value, Refusal> {
    let formatted = server.assistant.format(&asked.document.name, asked.text).ok().filter(|new| new != asked.text);
    Ok(formatted.into_iter().map(|new| asked.edit(0..asked.text.len(), &new)).collect())
}
