package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.TypeChecks;

/** Follows a source with a copy that has only the types that the matcher knows so far. */
public final class TypeCheckWalk implements TypeChecks {
  private final Inference inference;
  private final DraftNode root;
  private final DraftNode known;
  private final PatternNode actual;

  private TypeCheckWalk(Inference inference, DraftNode root, DraftNode known, PatternNode actual) {
    this.inference = inference;
    this.root = root;
    this.known = known;
    this.actual = actual;
  }

  public static TypeChecks start(PatternNode source, Compilation work) {
    Inference inference = new Inference(work, Inference.Mode.OPCODES);
    DraftNode root = withoutTypes(source, work);
    inference.settle(root);
    return new TypeCheckWalk(inference, root, root, source);
  }

  private static DraftNode withoutTypes(PatternNode node, Compilation work) {
    DraftNode[] children = new DraftNode[node.childCount()];
    for (int i = 0; i < children.length; i++) {
      children[i] = withoutTypes(node.child(i), work);
    }
    DraftNode draft =
        new DraftNode(
            node.symbol(),
            node.isLeaf(),
            children,
            work.unknownTypes(node.typeCount()),
            node.span());
    draft.name = node.name();
    return draft;
  }

  @Override
  public int visit() {
    int untested = 0;
    for (int i = 0; i < known.types.length; i++) {
      if (!known.types[i].means(actual.typeSet(i))) {
        known.types[i] = actual.typeSet(i);
        inference.settle(root);
        untested |= 1 << i;
      }
    }
    return untested;
  }

  @Override
  public TypeChecks child(int index) {
    return new TypeCheckWalk(inference, root, known.children[index], actual.child(index));
  }
}
