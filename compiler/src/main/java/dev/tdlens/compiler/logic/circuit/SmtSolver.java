package dev.tdlens.compiler.logic.circuit;

/** Something that runs SMT-LIB scripts. */
public interface SmtSolver {
  /** What the script prints; {@code unknown} if the solver ran out of time. */
  String run(String script);
}
