/** One class for each language feature. Each answers from a snapshot and changes nothing. */
package dev.tdlens.server.lsp.feature;
