/**
 * Speaks the protocol: positions, URIs, the client's abilities, and what the server sends unasked.
 */
package dev.tdlens.server.lsp.protocol;
