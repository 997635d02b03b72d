package dev.tdlens.compiler.isel.fold;

/** How much has been legalized when the combiner runs. */
public enum Level {
  BEFORE_TYPES("Combine before type legalization"),
  LEGAL_TYPES("Combine with legal types"),
  LEGAL_OPERATIONS("Combine with legal operations");

  final String title;

  Level(String title) {
    this.title = title;
  }
}
