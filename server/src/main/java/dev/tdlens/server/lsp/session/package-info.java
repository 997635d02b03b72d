/**
 * Keeps open documents, their roots and the analyses of those roots in step, on background threads.
 * It knows nothing of the protocol.
 */
package dev.tdlens.server.lsp.session;
