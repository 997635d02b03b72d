package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.isel.global.mir.GenericMatch;
import dev.tdlens.compiler.isel.global.mir.GenericOperand;
import dev.tdlens.compiler.isel.global.mir.GenericTest.Kind;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The order in which GlobalISel tries the entries that it has imported for one opcode. Complexity
 * comes first, as in SelectionDAG. After it the cost of the result does not count, but how much is
 * tested does, and in the end the order in which LLVM reads the patterns.
 */
record RuleOrder(Records records) implements Comparator<EntryImport> {
  @Override
  public int compare(EntryImport a, EntryImport b) {
    int order =
        Integer.compare(b.entry().priority().complexity(), a.entry().priority().complexity());
    if (order == 0) {
      order = instructions(Objects.requireNonNull(a.match()), Objects.requireNonNull(b.match()));
    }
    return order != 0 ? order : asRead().compare(a.entry(), b.entry());
  }

  /** Instructions as defined, then patterns by name; after them all, their commuted forms. */
  private Comparator<PatternEntry> asRead() {
    Comparator<Def> byId = Comparator.comparingInt(records::idOf);
    return Comparator.comparing((PatternEntry entry) -> entry.variant() > 0)
        .thenComparing(entry -> entry.def().isA("Pattern"))
        .thenComparing(
            PatternEntry::def,
            (a, b) -> (a.isA("Pattern") ? records.byNumericName() : byId).compare(a, b))
        .thenComparingInt(PatternEntry::alternative)
        .thenComparingInt(PatternEntry::variant);
  }

  private static int instructions(GenericMatch a, GenericMatch b) {
    int order = Integer.compare(b.operands().size(), a.operands().size());
    order = order != 0 ? order : a.opcode().compareTo(b.opcode());
    for (int i = 0; order == 0 && i < Math.min(a.tests().size(), b.tests().size()); i++) {
      order = a.tests().get(i).kind().compareTo(b.tests().get(i).kind());
    }
    for (int i = 0; order == 0 && i < a.operands().size(); i++) {
      order = operands(a.operands().get(i), b.operands().get(i));
    }
    return order;
  }

  private static int operands(GenericOperand a, GenericOperand b) {
    int order = Integer.compare(b.tests().size(), a.tests().size());
    for (int i = 0; order == 0 && i < a.tests().size(); i++) {
      order = tests(a, a.tests().get(i).kind(), b, b.tests().get(i).kind());
    }
    return order;
  }

  /** A {@code G_CONSTANT} of any value yields to a literal, and to every other instruction. */
  private static int tests(GenericOperand a, Kind ofA, GenericOperand b, Kind ofB) {
    GenericMatch inA = ofA == Kind.DEFINED_BY ? a.definedBy() : null;
    GenericMatch inB = ofB == Kind.DEFINED_BY ? b.definedBy() : null;
    int byConstant = Boolean.compare(isConstant(inA), isConstant(inB));
    if (inA != null && inB != null) {
      return byConstant != 0 ? byConstant : instructions(inA, inB);
    }
    boolean literal =
        Stream.of(ofA, ofB).anyMatch(EnumSet.of(Kind.CONSTANT, Kind.LITERAL)::contains);
    return literal && byConstant != 0 ? byConstant : ofA.compareTo(ofB);
  }

  private static boolean isConstant(@Nullable GenericMatch match) {
    return match != null && match.opcode().equals(GenericMatch.CONSTANT);
  }
}
