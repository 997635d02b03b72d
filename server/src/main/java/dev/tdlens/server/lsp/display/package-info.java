/** How symbols, source text and operators are shown and matched in every feature. */
package dev.tdlens.server.lsp.display;
