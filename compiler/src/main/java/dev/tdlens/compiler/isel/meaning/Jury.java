package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.meaning.Counterexample.Fault;
import dev.tdlens.compiler.isel.meaning.node.NoMeaning;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides who is to blame, once each pattern has been heard by itself. A pattern is refuted by what
 * others say, and those may be the wrong ones.
 */
final class Jury {
  /** Two patterns that fail alike are often copies of each other, so it takes three. */
  private static final int FEWEST_MISLED = 3;

  private final Conventions conventions;
  private final List<Prover.Judged> accused = new ArrayList<>();
  private final Set<Def> outvoted = new HashSet<>();

  /** The lessons by which some pattern is right. */
  private final Set<Def> borneOut = new HashSet<>();

  /** For each lesson, where the longer patterns that are wrong by it were written. */
  private final Map<Def, Set<Span>> misled = new HashMap<>();

  Jury(List<Hearing> hearings) {
    conventions = new Conventions(hearings);
    for (Hearing hearing : hearings) {
      Proof proof = hearing.verdict(conventions);
      if (proof.kind() == Proof.Kind.REFUTED) {
        accused.add(new Prover.Judged(hearing.entry(), proof));
      }
      if (proof.shows(Fault.OUTVOTED)) {
        outvoted.add(hearing.entry().def());
      }
      for (Lesson lesson : proof.lessons()) {
        if (proof.shows(Fault.COMPOSED)) {
          misled.computeIfAbsent(lesson.def(), key -> new HashSet<>()).add(hearing.entry().span());
        } else if (proof.kind() != Proof.Kind.REFUTED) {
          borneOut.add(lesson.def());
        }
      }
    }
  }

  List<Prover.Judged> refuted() {
    return accused.stream()
        .map(each -> new Prover.Judged(each.entry(), review(each.entry(), each.proof())))
        .filter(each -> each.proof().kind() == Proof.Kind.REFUTED)
        .toList();
  }

  Proof verdict(Hearing hearing) {
    return review(hearing.entry(), hearing.verdict(conventions));
  }

  private Proof review(PatternEntry entry, Proof proof) {
    long discredited = proof.lessons().stream().filter(it -> outvoted.contains(it.def())).count();
    boolean acquitted =
        proof.shows(Fault.COMPOSED)
            ? discredited > 0
            : proof.shows(Fault.TIED)
                && discredited == proof.lessons().size()
                && !outvoted.contains(entry.def());
    if (acquitted) {
      return Proof.notChecked(new NoMeaning("it is at odds only with a pattern that is refuted"));
    }
    return proof.shows(Fault.COMPOSED) ? proof.blaming(culprit(proof)) : proof;
  }

  /** The one lesson of a proof by which several patterns are wrong, and none is right. */
  private @Nullable Lesson culprit(Proof proof) {
    List<Lesson> suspects =
        proof.lessons().stream()
            .filter(lesson -> !borneOut.contains(lesson.def()))
            .filter(lesson -> misled.getOrDefault(lesson.def(), Set.of()).size() >= FEWEST_MISLED)
            .toList();
    return suspects.size() == 1 ? suspects.get(0) : null;
  }
}
