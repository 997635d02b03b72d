/**
 * Resolves names from syntax alone, so that navigation and completion follow every keystroke and
 * never wait for evaluation. It knows nothing of the protocol.
 */
package dev.tdlens.server.lsp.index;
