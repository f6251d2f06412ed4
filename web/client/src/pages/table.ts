/** The page of one table. */

import { get } from "../api";
import { keepToken, tokenOf } from "../storage";
import { TableScreen } from "../table/screen";
import { showPage } from "../ui/page";

export async function tablePage(id: string): Promise<void> {
  const server = await get("/api/server");
  const screen = new TableScreen({ id, server, token: tokenOf(id), keepToken: (token) => keepToken(id, token) });
  showPage("Table", screen.root);
  document.body.classList.add("at-table");
}
