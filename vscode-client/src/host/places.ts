import * as vscode from "vscode";
import type { Place } from "../protocol";
import { DOCUMENTS } from "./server";

/** Where an editor's cursor is, if its document is one that the server analyses. */
export function placeIn(editor: vscode.TextEditor | undefined): Place | undefined {
  if (!editor || !vscode.languages.match(DOCUMENTS, editor.document)) return undefined;
  const { line, character } = editor.selection.active;
  return { textDocument: { uri: editor.document.uri.toString() }, position: { line, character } };
}

/** The cursor of the active editor or, while a panel has the focus, of a visible one. */
export function activePlace(): Place | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return (activeTextEditor ? [activeTextEditor] : visibleTextEditors).map(placeIn).find(Boolean);
}
