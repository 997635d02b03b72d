/**
 * Rename. Syntax tells most uses of a name, but TableGen and its back ends also find things by
 * their names as text, so a rename is tried on the records before it is granted.
 */
package dev.tdlens.server.lsp.rename;
