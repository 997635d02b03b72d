/**
 * A scripted client that opens a whole backend, sends every kind of request all over it, and checks
 * the answers against the text and against each other. {@code bin/sweep} runs it.
 */
package dev.tdlens.server.lsp.sweep;
