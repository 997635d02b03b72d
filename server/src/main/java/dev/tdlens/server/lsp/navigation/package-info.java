/** Finding one's way: definitions, references, links, outlines, hierarchies and folding. */
package dev.tdlens.server.lsp.navigation;
