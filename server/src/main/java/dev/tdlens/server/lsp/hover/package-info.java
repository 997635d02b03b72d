/** What the editor shows on and beside the text: hovers, inlay hints, lenses and colours. */
package dev.tdlens.server.lsp.hover;
