package dev.tdlens.server.lsp.index;

import dev.tdlens.grammar.text.Location;

/** A name in the text. One that may stand for several fields has an occurrence for each. */
public record Occurrence(Location location, NameTarget symbol, Role role) {
  /** What the text does with the name. */
  public enum Role {
    DECLARES,
    WRITES,
    READS
  }
}
