package dev.tdlens.server.lsp.session;

import dev.tdlens.grammar.text.SourceFile;

/** One version of a file that is open in the editor. */
public record Document(SourceFile file, int version) {}
