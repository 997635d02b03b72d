/**
 * What the command line and the language server share: file contents, roots, include paths, the
 * LLVM release, settings, and the findings that a user gets to see.
 */
package dev.tdlens.server.workspace;
