"""Drives `ludii-rs lsp` as an editor does. pytest-lsp also checks each reply against the client's capabilities."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

PATIENCE = 60
GAME = """// Puts a disc down.
(define "Drop" (move Add (to (sites Empty))))

(game "Test 🎲"
    (players 2)
    (equipment {
        (board (square 3))
        (piece "Disc" Each)
    })
    (rules
        (play (or "Drop" ("Drop")))
        (end (if (is Line 3) (result Mover Win)))))
"""


@pytest_lsp.fixture(  # type: ignore[untyped-decorator]
    params=["visual-studio-code", "neovim"], config=ClientServerConfig([os.environ["LUDII_RS"], "lsp"])
)
async def client(lsp_client: LanguageClient, request: pytest.FixtureRequest) -> AsyncIterator[None]:
    await lsp_client.initialize_session(types.InitializeParams(capabilities=client_capabilities(request.param)))
    yield
    await lsp_client.shutdown_session()


@dataclass
class Buffer:
    client: LanguageClient
    text: str
    uri: str = "file:///games/test.lud"

    @property
    def id(self) -> types.TextDocumentIdentifier:
        return types.TextDocumentIdentifier(self.uri)

    async def diagnostics(self) -> Sequence[types.Diagnostic]:
        await asyncio.wait_for(self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), PATIENCE)
        return self.client.diagnostics[self.uri]

    async def open(self) -> Sequence[types.Diagnostic]:
        item = types.TextDocumentItem(self.uri, "ludii", 1, self.text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.diagnostics()

    async def change(self, text: str) -> Sequence[types.Diagnostic]:
        self.text = text
        version = types.VersionedTextDocumentIdentifier(version=2, uri=self.uri)
        changes = [types.TextDocumentContentChangeWholeDocument(text)]
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(version, changes))
        return await self.diagnostics()

    def after(self, part: str) -> types.Position:
        lines = self.text[: self.text.index(part) + len(part)].split("\n")
        return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)

    def offset(self, position: types.Position) -> int:
        lines = self.text.split("\n")
        start = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        return sum(len(line) + 1 for line in lines[: position.line]) + len(start)

    def within(self, where: types.Range) -> str:
        return self.text[self.offset(where.start) : self.offset(where.end)]

    def edited(self, edits: Sequence[types.TextEdit]) -> str:
        text = self.text
        for edit in sorted(edits, key=lambda edit: -self.offset(edit.range.start)):
            text = text[: self.offset(edit.range.start)] + edit.new_text + text[self.offset(edit.range.end) :]
        return text


async def opened(client: LanguageClient, text: str = GAME) -> Buffer:
    buffer = Buffer(client, text)
    await buffer.open()
    return buffer


async def test_diagnostics_follow_the_edits_and_bring_their_repairs(client: LanguageClient) -> None:
    buffer = Buffer(client, GAME)
    assert list(await buffer.open()) == []
    found = await buffer.change(GAME.replace("Empty", "Emty").replace('🎲"\n    (players', '🎲" (plyers'))
    assert [buffer.within(one.range) for one in found] == ["plyers", "Emty"]
    assert "did you mean `Empty`?" in found[1].message

    asked = types.CodeActionParams(buffer.id, found[1].range, types.CodeActionContext([found[1]]))
    [fix] = await client.text_document_code_action_async(asked) or []
    assert isinstance(fix, types.CodeAction) and fix.edit and fix.edit.changes
    assert len(await buffer.change(buffer.edited(fix.edit.changes[buffer.uri]))) == 1

    [warning] = await buffer.change(GAME + '(define "Spare" 1)')
    assert (warning.severity, buffer.within(warning.range)) == (types.DiagnosticSeverity.Warning, '"Spare"')
    client.text_document_did_close(types.DidCloseTextDocumentParams(buffer.id))
    assert list(await buffer.diagnostics()) == []


async def test_a_half_written_file_gets_completion_signatures_and_an_outline(client: LanguageClient) -> None:
    buffer = await opened(client, GAME[: GAME.index("(or ")] + "(move Step Forward ")
    offers = await client.text_document_completion_async(types.CompletionParams(buffer.id, buffer.after("(move S")))
    assert isinstance(offers, types.CompletionList)
    by_label = {item.label: item.text_edit for item in offers.items}
    assert "Win" not in by_label and isinstance(by_label["Slide"], types.TextEdit)
    assert buffer.edited([by_label["Slide"]]).endswith("(move Slide Forward ")

    asked = types.SignatureHelpParams(buffer.id, buffer.after("Forward "))
    reply = await client.text_document_signature_help_async(asked)
    assert reply and reply.active_parameter is not None
    [signature] = reply.signatures
    marked = (signature.parameters or [])[reply.active_parameter].label
    assert signature.label.startswith("(move Step ") and signature.label[int(marked[0]) : int(marked[1])] == "<to>"

    define, game = await client.text_document_document_symbol_async(types.DocumentSymbolParams(buffer.id)) or []
    assert (define.name, game.name) == ("Drop", "Test 🎲") and isinstance(game, types.DocumentSymbol)
    assert [part.name for part in game.children or []] == ["players", "equipment", "rules"]


async def test_hover_gives_signature_meaning_and_example(client: LanguageClient) -> None:
    buffer = await opened(client)
    hover = await client.text_document_hover_async(types.HoverParams(buffer.id, buffer.after("(move A")))
    assert hover and isinstance(hover.contents, types.MarkupContent)
    assert all(part in hover.contents.value for part in ["(move Add [<piece>] <to>", "Puts a new piece", "Example"])


async def test_a_define_is_found_and_renamed(client: LanguageClient) -> None:
    buffer = await opened(client)
    call = buffer.after('(or "Dr')
    place = await client.text_document_definition_async(types.DefinitionParams(buffer.id, call))
    assert isinstance(place, types.Location) and (place.range.start.line, buffer.within(place.range)) == (1, '"Drop"')

    renamed = await client.text_document_rename_async(types.RenameParams(buffer.id, call, "Put"))
    assert renamed and renamed.changes and buffer.edited(renamed.changes[buffer.uri]) == GAME.replace("Drop", "Put")
    with pytest.raises(JsonRpcException, match="already used"):
        await client.text_document_rename_async(types.RenameParams(buffer.id, call, "Disc"))


async def test_formatting_keeps_line_ends_and_leaves_a_broken_file(client: LanguageClient) -> None:
    buffer = await opened(client, GAME.replace("    ", "\t").replace("\n", "\r\n"))
    asked = types.DocumentFormattingParams(buffer.id, types.FormattingOptions(4, True))
    assert buffer.edited(await client.text_document_formatting_async(asked) or []) == GAME.replace("\n", "\r\n")
    await buffer.change(GAME.replace("(rules", "  ((rules"))
    assert not await client.text_document_formatting_async(asked)


@pytest.mark.parametrize("start", ["file:///", "file:/", "file://localhost/"])
async def test_a_match_finds_its_games_beside_it(client: LanguageClient, tmp_path: Path, start: str) -> None:
    folder = tmp_path / "my gämes"
    folder.mkdir()
    (folder / "Test.lud").write_text(GAME, encoding="utf-8")
    text = '(match "M" (players 2) (games {(subgame "Test")}) (end (if (= 2 (count Trials)) (result P1 Win))))'
    buffer = Buffer(client, text, (folder / "match.lud").as_uri().replace("file:///", start))
    assert list(await buffer.open()) == []
    assert "Absent.lud" in (await buffer.change(text.replace("Test", "Absent")))[0].message


async def test_faulty_ludemeplexes_are_named_and_the_others_are_used(tmp_path: Path) -> None:
    (tmp_path / "broken.def").write_text('(define "Broken" (move', encoding="utf-8")
    (tmp_path / "sound.def").write_text('(define "Put" (move Add (to (sites Empty))))', encoding="utf-8")
    command = [os.environ["LUDII_RS"], "lsp", "--defs", str(tmp_path / "absent"), "--defs", str(tmp_path)]
    client = await ClientServerConfig(command).start()
    await client.initialize_session(types.InitializeParams(capabilities=client_capabilities("neovim")))
    assert list(await Buffer(client, GAME.replace('("Drop")', '"Put"')).open()) == []
    absent, broken = (shown.message for shown in client.messages)
    assert "absent" in absent and "broken.def" in broken
    await client.shutdown_session()
    await client.stop()
