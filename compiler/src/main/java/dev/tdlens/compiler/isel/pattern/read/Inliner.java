package dev.tdlens.compiler.isel.pattern.read;

import dev.tdlens.compiler.isel.pattern.infer.Cause;
import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.infer.DraftNode;
import dev.tdlens.compiler.isel.pattern.infer.Narrowing;
import dev.tdlens.compiler.isel.pattern.tree.FragmentUse;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.isel.pattern.tree.ScopedName;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.NodePredicate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Replaces fragments by their trees, which makes one tree for each choice of alternatives. */
public final class Inliner {
  private final Compilation work;
  private final Function<Fragment, List<DraftNode>> templates;

  public Inliner(Compilation work, Function<Fragment, List<DraftNode>> templates) {
    this.work = work;
    this.templates = templates;
  }

  /** Inlines the fragments' finished trees. */
  Inliner(Compilation work) {
    this(work, fragment -> work.fragments.finished(fragment, work.target));
  }

  /** The alternatives of a tree. They share its leaves, and have their own operators. */
  public List<DraftNode> inline(DraftNode tree) {
    return inline(tree, 0);
  }

  private List<DraftNode> inline(DraftNode node, int depth) {
    work.checkDepth(depth, node.span);
    if (node.symbol instanceof Fragment fragment) {
      return expand(node, fragment, depth);
    }
    if (node.children.length == 0) {
      return List.of(node);
    }
    List<List<DraftNode>> choices = new ArrayList<>(node.children.length);
    long combinations = 1;
    for (DraftNode child : node.children) {
      List<DraftNode> alternatives = inline(child, depth + 1);
      if (alternatives.isEmpty()) {
        return alternatives;
      }
      choices.add(alternatives);
      combinations *= alternatives.size();
      work.checkForms(combinations, node.span);
    }
    List<DraftNode> trees = new ArrayList<>((int) combinations);
    for (int i = 0; i < combinations; i++) {
      trees.add(
          work.count(node.with(Combinations.pick(choices, i, new DraftNode[choices.size()]))));
    }
    return trees;
  }

  /** As in LLVM, the root of each tree takes over the use's name, types and predicates only. */
  private List<DraftNode> expand(DraftNode use, Fragment fragment, int depth) {
    List<DraftNode> alternatives = templates.apply(fragment);
    if (use.children.length != fragment.parameters().size()) {
      throw work.wrongCount(use, fragment.name(), fragment.parameters().size());
    }
    NodePredicate predicate = fragment.predicate();
    FragmentUse scope = predicate != null && predicate.operands() != null ? work.openScope() : null;
    DraftNode[] arguments = scope == null ? use.children : scoped(use, fragment, scope);
    List<PredicateCall> call =
        predicate == null ? List.of() : List.of(new PredicateCall(predicate, scope));
    Narrowing narrowing = new Narrowing(work, true);
    List<DraftNode> trees = new ArrayList<>(alternatives.size());
    for (DraftNode template : alternatives) {
      DraftNode root = instantiate(template, use, fragment, arguments);
      root.name = use.name;
      root.fillsSpan = use.fillsSpan;
      root.annotations =
          root.annotations.withPredicates(call).withPredicates(use.annotations.predicates());
      for (int i = 0; i < Math.min(root.types.length, use.types.length); i++) {
        narrowing.share(root, i, use, i, use, Cause.SAME_NODE);
      }
      trees.addAll(inline(root, depth + 1));
      work.checkForms(trees.size(), use.span);
    }
    return trees;
  }

  private DraftNode[] scoped(DraftNode use, Fragment fragment, FragmentUse scope) {
    DraftNode[] arguments = new DraftNode[use.children.length];
    for (int i = 0; i < arguments.length; i++) {
      ScopedName name = new ScopedName(scope, fragment.parameters().get(i));
      arguments[i] = work.copy(use.children[i]);
      arguments[i].annotations = arguments[i].annotations.withScopedName(name);
    }
    return arguments;
  }

  private DraftNode instantiate(
      DraftNode template, DraftNode use, Fragment fragment, DraftNode[] arguments) {
    DraftNode[] children =
        template.children.length == 0 ? DraftNode.NONE : template.children.clone();
    for (int i = 0; i < children.length; i++) {
      String name = children[i].name;
      int parameter =
          name != null && children[i].isParameter() ? fragment.parameters().indexOf(name) : -1;
      children[i] =
          parameter >= 0
              ? arguments[parameter]
              : instantiate(children[i], use, fragment, arguments);
    }
    DraftNode node = work.count(template.with(children));
    node.span = use.span;
    node.fillsSpan = false;
    node.fragment = use.fragment != null ? use.fragment : fragment;
    node.causes = work.explains ? Cause.ofFragment(node, fragment, work) : null;
    return node;
  }
}
