import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import type { Server } from "./server";

/**
 * Lets "Go to Definition" in C++ reach the def behind a name such as `RISCV::ADDI`. The language
 * client is not attached to C++, since it would compete with the C++ server for every feature.
 */
export function linkCppToDefs(server: Server): vscode.Disposable {
  return vscode.languages.registerDefinitionProvider(
    { language: "cpp", scheme: "file" },
    {
      async provideDefinition(document, { line, character }, token) {
        // The server reads C++ from the disk.
        if (document.isDirty) return [];
        const params = {
          textDocument: { uri: document.uri.toString() },
          position: { line, character },
        };
        const places = await server
          .request<Location[]>("textDocument/definition", params, token)
          .catch(() => []);
        return places.map(
          ({ uri, range: { start, end } }) =>
            new vscode.Location(
              vscode.Uri.parse(uri),
              new vscode.Range(start.line, start.character, end.line, end.character),
            ),
        );
      },
    },
  );
}
