import * as vscode from "vscode";
import type { Focus } from "../channel";
import type { About, Place, SourcePoint } from "../protocol";
import { messageOf } from "../text";
import { Panel } from "./panel";
import { activePlace, placeIn } from "./places";
import type { Server } from "./server";

const TITLES = { table: "Matcher Table", run: "ISel Run" };
type PanelName = keyof typeof TITLES;

/** How long the cursor must rest before the table follows it, in milliseconds. */
const CURSOR_REST = 150;

/** Opens the panels, at most one of each kind, and links them to the source and to each other. */
export class Panels {
  private readonly open = new Map<PanelName, Panel>();
  private resting: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Server,
    private readonly assets: vscode.Uri,
  ) {}

  /** Shows the statement at a place, or else the one at the cursor. */
  showAt(name: PanelName, place: Place | undefined = activePlace()): void {
    if (place) {
      this.show(name, place, { place, takeKeyboard: true });
    } else {
      void vscode.window.showInformationMessage("Open a TableGen file first.");
    }
  }

  /** Runs a recorded block in which the pattern at a place wins. */
  showExample(place: Place): void {
    this.show("run", place, { place, takeKeyboard: true, recorded: true });
  }

  showRow(about: About, offset: number): void {
    this.show("table", about, { offset });
  }

  /** Turns the table to where the user has put the cursor. */
  followCursor({ textEditor, kind }: vscode.TextEditorSelectionChangeEvent): void {
    const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
    const place = placeIn(textEditor);
    if (!place || (kind !== Keyboard && kind !== Mouse)) return;
    clearTimeout(this.resting);
    this.resting = setTimeout(() => {
      const table = this.open.get("table");
      if (table?.view.visible) table.show(place, { place, takeKeyboard: false });
    }, CURSOR_REST);
  }

  private show(name: PanelName, about: About, focus: Focus): void {
    const panel = this.open.get(name) ?? this.create(name, about);
    panel.view.reveal();
    panel.show(about, focus);
  }

  /** Has VS Code bring the panels back after a reload. Each page has saved what it was about. */
  restoreOnReload(): vscode.Disposable[] {
    return (Object.keys(TITLES) as PanelName[]).map((name) =>
      vscode.window.registerWebviewPanelSerializer(`tdlens.${name}`, {
        deserializeWebviewPanel: async (view, state?: { about?: About }) => {
          try {
            if (!state?.about || this.open.has(name)) throw new Error("Nothing to restore.");
            // The server finds the root of a document that is open.
            await vscode.workspace.openTextDocument(vscode.Uri.parse(state.about.textDocument.uri));
            this.adopt(view, name, state.about);
          } catch {
            view.dispose();
          }
        },
      }),
    );
  }

  private create(name: PanelName, about: About): Panel {
    const column = this.columns()[0] ?? vscode.ViewColumn.Beside;
    const view = vscode.window.createWebviewPanel(`tdlens.${name}`, TITLES[name], column, {
      retainContextWhenHidden: true,
    });
    return this.adopt(view, name, about);
  }

  private adopt(view: vscode.WebviewPanel, name: PanelName, about: About): Panel {
    const panel = new Panel(view, this.server, about, {
      name,
      assets: this.assets,
      openSource: (point) => this.openSource(point),
      openRow: (from, offset) => this.showRow(from, offset),
    });
    this.open.set(name, panel);
    panel.view.onDidDispose(() => this.open.delete(name));
    return panel;
  }

  private columns(): vscode.ViewColumn[] {
    return [...this.open.values()].flatMap((panel) => panel.view.viewColumn ?? []);
  }

  /** Opens a file where it hides no panel. */
  private openSource({ file, line, column }: SourcePoint): void {
    const taken = this.columns();
    const free = [...vscode.window.visibleTextEditors, ...vscode.window.tabGroups.all]
      .flatMap((each) => each.viewColumn ?? [])
      .find((each) => !taken.includes(each));
    const position = new vscode.Position(line - 1, column - 1);
    vscode.window
      .showTextDocument(vscode.Uri.parse(file), {
        viewColumn: free ?? vscode.ViewColumn.Beside,
        selection: new vscode.Range(position, position),
      })
      .then(undefined, (error: unknown) => vscode.window.showErrorMessage(messageOf(error)));
  }
}
