/** Code actions: the repairs of findings, allow comments, and the choice of a root. */
package dev.tdlens.server.lsp.edit;
