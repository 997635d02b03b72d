/** The features that change the user's text: code actions and rename. */
package dev.tdlens.server.lsp.edit;
