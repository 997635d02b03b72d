/** The language server. Its services only hand requests on, to one class per feature. */
package dev.tdlens.server.lsp;
