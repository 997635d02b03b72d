package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import org.jspecify.annotations.Nullable;

/**
 * What the entries before one take away from it. What it calls taken is certainly taken, and more
 * may be. It looks at every rival, so ask only about an entry that is already under suspicion.
 */
public final class Precedence {
  private record Place(PatternEntry entry, @Nullable PatternNode constant) {}

  private static final Question.Family<Place, Condition> TAKEN =
      Question.family("taken earlier", Precedence::taken);

  private Precedence() {}

  /** The subtargets in which earlier entries take all that an entry matches. */
  public static Question<Condition> takenFrom(PatternEntry entry) {
    return TAKEN.about(new Place(entry, null));
  }

  /** The subtargets, and the values of a constant in the entry's source, for which they do. */
  public static Question<Condition> takenFrom(PatternEntry entry, PatternNode constant) {
    return TAKEN.about(new Place(entry, constant));
  }

  private static Condition taken(Answers answers, Place place) {
    CppFacts cpp = answers.ask(BackendQuestions.CPP);
    PatternSet patterns = answers.peek(BackendQuestions.PATTERNS);
    Flattened later = new Flattened(place.entry);
    Condition taken = Condition.FALSE;
    for (PatternEntry rival :
        answers.ask(BackendQuestions.ENTRIES_OF_ROOT.about(Roots.of(place.entry.source())))) {
      if (rival == place.entry) {
        break;
      }
      Overlap overlap =
          hasFormOf(rival.source(), place.entry.source())
              ? Overlap.of(new Flattened(rival), later, patterns, cpp)
              : null;
      if (overlap == null) {
        continue;
      }
      Condition tried = cpp.conditions().of(rival.availability());
      if (overlap.position() == Overlap.WHOLLY) {
        taken = taken.or(tried);
      } else if (later.node(overlap.position()) == place.constant) {
        taken = taken.or(Immediates.acceptedBy(overlap.constant(), cpp).when(tried).membership());
      }
    }
    return taken;
  }

  /**
   * Whether two trees differ only in types, predicates and constants, or where the first is open.
   */
  private static boolean hasFormOf(PatternNode earlier, PatternNode later) {
    if (Roots.isOpen(earlier)
        || (earlier.symbol() instanceof Symbol.Literal && Shapes.isImmediate(later))) {
      return true;
    }
    boolean alike =
        Shapes.formOf(earlier).equals(Shapes.formOf(later))
            && Shapes.arityOf(earlier) == Shapes.arityOf(later)
            && earlier.has(NodeProperty.HAS_CHAIN) == later.has(NodeProperty.HAS_CHAIN);
    for (int i = 0; alike && i < Shapes.arityOf(earlier); i++) {
      alike = hasFormOf(earlier.child(i), later.child(i));
    }
    return alike;
  }
}
