/** Help while typing: completion and signature help. */
package dev.tdlens.server.lsp.completion;
