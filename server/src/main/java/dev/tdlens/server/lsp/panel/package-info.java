/** The matcher table and sample runs, for VS Code's panels and as plain text. */
package dev.tdlens.server.lsp.panel;
