// Starts `ludii-rs lsp`, and starts it again when its settings change.

import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function start(): Promise<void> {
  const settings = workspace.getConfiguration("ludii");
  const command = settings.get("program", "ludii-rs");
  const args = ["lsp", ...settings.get<string[]>("defs", []).flatMap((folder) => ["--defs", folder])];
  client = new LanguageClient("ludii", "Ludii", { command, args }, { documentSelector: [{ language: "ludii" }] });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`Cannot start ${command}. Put it on your PATH, or set ludii.program.`);
  }
}

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("ludii")) {
        await deactivate();
        await start();
      }
    }),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
