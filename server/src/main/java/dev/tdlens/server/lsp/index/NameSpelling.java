package dev.tdlens.server.lsp.index;

import dev.tdlens.grammar.text.Location;
import java.util.List;

/** A paste or a cast that turns a def of some classes into text, which is then its name. */
public record NameSpelling(Location location, List<String> classes) {}
