package dev.tdlens.compiler.isel.global;

import java.util.List;

/**
 * What GlobalISel does with an entry that SelectionDAG never selects.
 *
 * @param mayUse whether it may select the entry. "No" is certain
 * @param remark a sentence that says so, after a blank; empty for a backend without GlobalISel
 */
public record GlobalFate(boolean mayUse, String remark) {
  public static final GlobalFate NO_SELECTOR = new GlobalFate(false, "");

  static final GlobalFate SKIPPED = new GlobalFate(false, " GlobalISel does not import it.");
  static final GlobalFate LOSES = new GlobalFate(false, " It loses in GlobalISel too.");

  static GlobalFate mayBeUsed(String why) {
    return new GlobalFate(true, " GlobalISel may still select it: " + why + ".");
  }

  /** The fate of a def, from those of its entries. */
  public static GlobalFate ofAll(List<GlobalFate> fates) {
    return fates.stream()
        .filter(GlobalFate::mayUse)
        .findFirst()
        .orElseGet(() -> fates.contains(LOSES) ? LOSES : fates.get(0));
  }
}
