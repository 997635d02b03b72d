package dev.tdlens.compiler.isel.pattern.read;

import dev.tdlens.compiler.isel.pattern.infer.Cause;
import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.infer.DraftNode;
import dev.tdlens.compiler.isel.pattern.infer.Forest;
import dev.tdlens.compiler.isel.pattern.infer.Inference;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that a source reads and sets, each with its node inlined and typed on its own. */
public final class SourceNames {
  final Map<String, DraftNode> inputs = new LinkedHashMap<>();
  final Map<String, DraftNode> outputs = new LinkedHashMap<>();
  final List<Def> implicitOutputs = new ArrayList<>();

  private final Compilation work;
  private final Inference inference;

  public SourceNames(Inference inference) {
    this.inference = inference;
    work = inference.work;
  }

  public void scan(DraftNode written) {
    DraftNode node = written.name == null ? written : alone(written);
    if (node == null) {
      return;
    }
    if (!node.leaf && (node.is(Atom.Kind.SET) || node.is(Atom.Kind.IMPLICIT))) {
      scanAssignment(node);
      return;
    }
    for (int i = 0; i < node.children.length; i++) {
      scan(inference.operand(node, i));
    }
    if (node.name != null && !node.is(Atom.Kind.SOURCE_VALUE)) {
      addInput(node.name, node);
    } else if (node.is(Atom.Kind.REGISTER_CLASS) || node.is(Atom.Kind.REGISTER_OPERAND)) {
      throw reject("A register input needs a name, as in " + node.head() + ":$x.", node);
    } else if (node.annotations.transform() != null) {
      throw reject(node + " has a transform inside it, on a node that is no input.", node);
    }
  }

  /** The first alternative of a subtree, with the types that it has by itself. */
  private @Nullable DraftNode alone(DraftNode written) {
    if (written.leaf) {
      inference.settle(written);
      return written;
    }
    List<DraftNode> trees = new ArrayList<>(new Inliner(work).inline(written));
    new Forest(trees, inference).solve(null);
    return trees.isEmpty() ? null : trees.get(0);
  }

  private void addInput(String name, DraftNode node) {
    if (node.symbol == Symbol.Wildcard.ANY) {
      throw reject("In a source, $" + name + " needs a register class or a type before it.", node);
    }
    DraftNode first = inputs.putIfAbsent(name, node);
    if (first == null) {
      return;
    }
    if (!first.symbol.equals(node.symbol)) {
      String message = "$%s is %s here, but %s at its first use.".formatted(name, node, first);
      throw new Rejection(
          work.error("operand-class-mismatch", message, node.span)
              .withRelated("the first use", first.span));
    }
    if (first.types.length > 0) {
      inference.narrowing.unify(node, 0, first, 0, node, Cause.SAME_NAME);
    }
  }

  private void scanAssignment(DraftNode assignment) {
    boolean hasValue = assignment.is(Atom.Kind.SET);
    int destinations = assignment.children.length - (hasValue ? 1 : 0);
    if (destinations < 0) {
      throw reject("'set' takes its destinations and then a value.", assignment);
    }
    for (int i = 0; i < destinations; i++) {
      DraftNode destination = alone(assignment.children[i]);
      addOutput(destination == null ? assignment.children[i] : destination);
    }
    if (hasValue) {
      scan(assignment.children[destinations]);
    }
  }

  private void addOutput(DraftNode destination) {
    if (destination.symbol instanceof Atom atom && atom.kind() == Atom.Kind.REGISTER) {
      implicitOutputs.add(atom.def());
    } else if (!(destination.symbol instanceof Atom atom)
        || !(atom.kind().isRegisterClass() || atom.kind() == Atom.Kind.VALUE_TYPE)) {
      throw reject("Only a register, or a name with a class or type, can be set.", destination);
    } else if (destination.name == null) {
      throw reject("A destination needs a name, as in " + destination.head() + ":$x.", destination);
    } else if (outputs.put(destination.name, destination) != null) {
      throw reject("$" + destination.name + " is set twice.", destination);
    }
  }

  private Rejection reject(String message, DraftNode node) {
    return work.reject("bad-pattern", message, node.span);
  }
}
