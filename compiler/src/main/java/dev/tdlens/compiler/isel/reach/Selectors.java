package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Records;
import java.util.Collections;
import java.util.List;

/**
 * The instruction selectors that a backend generates from its patterns. The matcher table is
 * SelectionDAG's. GlobalISel tests other things, such as register banks, so a pattern that is dead
 * in the table may be alive there.
 */
public record Selectors(boolean selectionDag, boolean globalISel) {
  public static final Question<Selectors> OF_BACKEND = Question.input("selectors");

  /**
   * Goes by the {@code tablegen} lines of the backend's CMakeLists.txt. Where they name no
   * selector, the backend is taken to have SelectionDAG, and GlobalISel too if it defines a
   * register bank.
   */
  public static Selectors of(Build build, Records records) {
    if (build.isGlobalISelRoot()) {
      return new Selectors(build.runs(BackEnd.DAG_ISEL), true);
    }
    List<BackEnd> backEnds = build.onAllRoots().stream().map(Build.Run::backEnd).toList();
    int tables = Collections.frequency(backEnds, BackEnd.DAG_ISEL);
    boolean global = backEnds.contains(BackEnd.GLOBAL_ISEL);
    boolean banks = !records.derivedFrom("RegisterBank").isEmpty();
    if (tables == 0 && !global) {
      return new Selectors(true, banks || build.runs(BackEnd.GLOBAL_ISEL));
    }
    // Of several targets in one folder, only the one with banks is meant.
    return new Selectors(tables > 0, global && (banks || tables < 2));
  }

  /** Says by what a dead entry is "never selected", where that needs saying. */
  public String qualifier() {
    return globalISel ? " by SelectionDAG" : "";
  }
}
