package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.reach.Immediates;
import dev.tdlens.compiler.check.reach.Shapes;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.lowering.fragment.ImmediateSet;
import dev.tdlens.compiler.lowering.logic.Condition;
import dev.tdlens.compiler.lowering.logic.Verdict;
import dev.tdlens.compiler.pattern.PatternNode;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.target.Atom;
import dev.tdlens.compiler.target.Intrinsic;
import dev.tdlens.compiler.target.SdNode;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * Writes a DAG that a source matches, as {@code tdlens select --dag} reads it. A source that rests
 * on unreadable C++ has none.
 */
final class Witness {
  /** Constants that no fold removes come first. */
  private static final long[] PLAIN_CONSTANTS = {5, 3, 6, 12, 24, 80, -5};

  private final Backend backend;
  private final Condition subtargets;
  private final StringBuilder out = new StringBuilder();
  private int unnamed;

  private Witness(Backend backend, Condition subtargets) {
    this.backend = backend;
    this.subtargets = subtargets;
  }

  static Optional<Diagnostic.Evidence> of(PatternNode source, Condition where, Backend backend) {
    Witness witness = new Witness(backend, where);
    if (!witness.write(source)) {
      return Optional.empty();
    }
    return backend
        .lowering()
        .conditions()
        .sample(where)
        .filter(choice -> choice.assumed().isEmpty())
        .map(choice -> new Diagnostic.Evidence(witness.out.toString(), choice.features()));
  }

  private boolean write(PatternNode node) {
    if (Immediates.isConstant(node)) {
      return writeConstant(node);
    } else if (node.predicates().stream().anyMatch(call -> !call.predicate().code().isEmpty())) {
      return false;
    } else if (node.symbol() instanceof SdNode operator) {
      return writeOperator(node, operator);
    } else if (Shapes.isOpen(node) && node.typeCount() == 1) {
      out.append(node.type(0))
          .append(":$")
          .append(node.name() != null ? node.name() : "_" + unnamed++);
      return node.predicates().isEmpty() && out.charAt(0) == '(';
    } else if (node.symbol() instanceof Atom atom) {
      out.append(atom.name());
      return !atom.def().isAnonymous() && out.charAt(0) == '(';
    }
    return false;
  }

  private boolean writeConstant(PatternNode node) {
    ImmediateSet accepted = Immediates.acceptedBy(node, backend.lowering());
    OptionalLong value =
        LongStream.concat(
                Arrays.stream(PLAIN_CONSTANTS), accepted.when(subtargets).example().stream())
            .filter(each -> subtargets.implies(accepted.whereContains(each)) == Verdict.YES)
            .findFirst();
    value.ifPresent(
        chosen -> out.append('(').append(node.type(0)).append(' ').append(chosen).append(')'));
    return value.isPresent();
  }

  private boolean writeOperator(PatternNode node, SdNode operator) {
    Intrinsic called = node.intrinsic();
    Def spelling = called != null ? called.def() : operator.def();
    int first = called == null ? 0 : 1;
    if (!node.predicates().isEmpty()) {
      // The outermost fragment brings the others' checks along.
      spelling = node.predicates().get(node.predicates().size() - 1).predicate().def();
      if (spelling.dag("Operands").size() != node.childCount() - first) {
        return false;
      }
    }
    boolean cast = node.typeCount() == 1 && node.type(0).bits() > 0;
    out.append(cast ? "(" + node.type(0) + " (" : "(").append(spelling.name());
    boolean written = !spelling.isAnonymous();
    for (int i = first; written && i < node.childCount(); i++) {
      out.append(i == first ? " " : ", ");
      written = write(node.child(i));
    }
    out.append(cast ? "))" : ")");
    return written;
  }
}
