package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.TypeSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Trees whose types are inferred together, because nodes of one name have one type. */
public final class Forest {
  private final List<DraftNode> trees;
  private final Inference inference;
  private final Map<String, List<DraftNode>> byName = new LinkedHashMap<>();

  /** The list is changed where inference removes a root. */
  public Forest(List<DraftNode> trees, Inference inference) {
    this.trees = trees;
    this.inference = inference;
    for (DraftNode tree : trees) {
      Names.collect(tree, byName);
    }
  }

  /** Infers until nothing changes. Each name takes its types from the source, if one is given. */
  public void solve(@Nullable Forest source) {
    boolean simplified;
    do {
      simplified = false;
      for (int i = 0; i < trees.size(); i++) {
        DraftNode tree = trees.get(i);
        inference.apply(tree);
        DraftNode root = skipTrivialCasts(tree);
        simplified |= simplifyBelow(root);
        if (root != tree) {
          trees.set(i, root);
          simplified = true;
        }
      }
      for (List<DraftNode> namesakes : byName.values()) {
        link(namesakes, source);
      }
    } while (inference.narrowing.takeChange() || simplified);
  }

  private void link(List<DraftNode> namesakes, @Nullable Forest source) {
    Narrowing narrowing = inference.narrowing;
    DraftNode original = source == null ? null : source.first(namesakes.get(0));
    for (int i = 0; original != null && i < namesakes.size(); i++) {
      DraftNode node = namesakes.get(i);
      if (node.types.length > 0 && original.types.length > 0 && !isBareRegister(node)) {
        narrowing.share(node, 0, original, 0, node, Cause.SAME_NAME);
      }
    }
    for (int i = 1; i < namesakes.size(); i++) {
      DraftNode node = namesakes.get(i);
      if (node.types.length > 0 && namesakes.get(i - 1).types.length > 0) {
        narrowing.unify(namesakes.get(i - 1), 0, node, 0, node, Cause.SAME_NAME);
      }
    }
  }

  /** A result that is just a register may have another type than its input, as for a bitcast. */
  private boolean isBareRegister(DraftNode node) {
    return node == trees.get(0)
        && (node.is(Atom.Kind.REGISTER_CLASS) || node.is(Atom.Kind.REGISTER_OPERAND));
  }

  private DraftNode first(DraftNode namesake) {
    List<DraftNode> nodes = byName.get(namesake.name);
    if (nodes == null) {
      String message = "The source binds no $" + namesake.name + ".";
      Diagnostic error = inference.work.error("unbound-name", message, namesake.span);
      throw new Rejection(Repairs.misnamed(error, namesake, byName.keySet()));
    }
    return nodes.get(0);
  }

  private boolean simplifyBelow(DraftNode node) {
    boolean simplified = false;
    for (int i = 0; i < node.children.length; i++) {
      DraftNode child = node.children[i];
      if (child.children.length > 0) {
        node.children[i] = skipTrivialCasts(child);
        simplified |= node.children[i] != child;
        simplified |= simplifyBelow(node.children[i]);
      }
    }
    return simplified;
  }

  /** A {@code bitconvert} to the type that its operand has never occurs in a DAG. */
  private DraftNode skipTrivialCasts(DraftNode node) {
    if (node.children.length != 1
        || node.name != null
        || !(node.symbol instanceof SdNode sdNode && sdNode.def().isNamed("bitconvert"))
        || node.types.length == 0
        || !node.types[0].isSettled()
        || !node.types[0].means(inference.operand(node, 0).types[0])) {
      return node;
    }
    if (!node.annotations.predicates().isEmpty()) {
      String message = "This bitconvert changes no type, so no node is there for its predicate.";
      throw inference.work.reject("bad-pattern", message, node.span);
    }
    return skipTrivialCasts(node.children[0]);
  }

  /** The outermost node that has several types left. */
  public @Nullable DraftNode firstAmbiguous() {
    for (DraftNode tree : trees) {
      DraftNode found = firstAmbiguous(tree);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  public static @Nullable DraftNode firstAmbiguous(DraftNode node) {
    for (TypeSet type : node.types) {
      if (type.isAmbiguous()) {
        return node;
      }
    }
    for (DraftNode child : node.children) {
      DraftNode found = firstAmbiguous(child);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
