package dev.tdlens.compiler.isel.pattern.read;

import dev.tdlens.compiler.isel.pattern.infer.Cause;
import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.infer.DraftNode;
import dev.tdlens.compiler.isel.pattern.infer.Forest;
import dev.tdlens.compiler.isel.pattern.infer.Inference;
import dev.tdlens.compiler.isel.pattern.infer.Repairs;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.fault.Rejection;
import java.util.ArrayList;
import java.util.List;

/** Inlines the fragments of a source and its result, and infers the types of both together. */
public final class RewriteTyping {
  /** The alternatives of the source, and the one result of them all. */
  public record Typed(List<DraftNode> sources, DraftNode result) {}

  private final Compilation work;
  private final Inference inference;
  private boolean transformed;

  public RewriteTyping(Inference inference) {
    this.inference = inference;
    work = inference.work;
  }

  public Typed infer(DraftPattern rewrite) {
    Inliner inliner = new Inliner(work);
    List<DraftNode> sources = new ArrayList<>(inliner.inline(rewrite.source()));
    List<DraftNode> results = new ArrayList<>(inliner.inline(rewrite.result()));
    if (results.size() != 1) {
      String message = "A fragment in a result must have exactly one alternative.";
      throw work.reject("bad-pattern", message, rewrite.result().span);
    }
    if (sources.isEmpty()) {
      return new Typed(sources, results.get(0));
    }
    try {
      solve(sources, results);
    } catch (Rejection rejection) {
      throw Repairs.ofStoredOutput(rejection, sources.get(0), results.get(0));
    }
    DraftNode result = applyTransforms(results.get(0));
    if (transformed) {
      results.set(0, result);
      new Forest(results, inference).solve(null);
    }
    return new Typed(sources, results.get(0));
  }

  private void solve(List<DraftNode> sources, List<DraftNode> results) {
    Forest source = new Forest(sources, inference);
    Forest result = new Forest(results, inference);
    DraftNode open;
    boolean again;
    do {
      source.solve(source);
      result.solve(source);
      again = unifyRoots(sources, results.get(0));
      open = again ? null : source.firstAmbiguous();
      if (!again && open == null) {
        open = result.firstAmbiguous();
        again = open != null && settleOneResult(results.get(0));
      }
    } while (again);
    if (open != null) {
      throw Repairs.ambiguous(open, work);
    }
  }

  private boolean unifyRoots(List<DraftNode> sources, DraftNode result) {
    for (DraftNode root : sources) {
      for (int i = 0; i < Math.min(root.types.length, result.types.length); i++) {
        inference.narrowing.unify(root, i, result, i, root, Cause.SAME_ROOT);
      }
    }
    return inference.narrowing.takeChange();
  }

  /** A value passed between instructions may have any of its types, so it gets the first. */
  private boolean settleOneResult(DraftNode node) {
    for (DraftNode child : node.children) {
      if (settleOneResult(child)) {
        return true;
      }
    }
    for (int i = 0; node.symbol instanceof Instruction && i < node.types.length; i++) {
      if (node.types[i].isAmbiguous()) {
        inference.narrowing.settle(node, i);
        return true;
      }
    }
    return false;
  }

  /** Turns the transforms that fragments left on a result's nodes into operators above them. */
  private DraftNode applyTransforms(DraftNode node) {
    for (int i = 0; i < node.children.length; i++) {
      node.children[i] = applyTransforms(node.children[i]);
    }
    Transform transform = node.annotations.transform();
    if (transform == null) {
      return node;
    }
    transformed = true;
    node.annotations = node.annotations.withTransform(null);
    return work.operator(transform, new DraftNode[] {node}, node.types.length, node.span);
  }
}
