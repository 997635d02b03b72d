package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.type.ModeCondition;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.TypeSystem;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes finished nodes, and reuses a recent one that is equal: the expansions of a multiclass have
 * most of their subtrees in common. Threads race on the slots, which at worst costs some sharing.
 */
public final class NodePool {
  private static final int SLOTS = 1 << 14;
  private static final PatternNode[] NO_CHILDREN = {};

  private final @Nullable PatternNode[] nodes;
  private final Map<Long, List<ModeCondition>> conditions = new ConcurrentHashMap<>();
  private final TypeSystem typeSystem;

  private NodePool(TypeSystem typeSystem, int slots) {
    this.typeSystem = typeSystem;
    nodes = new PatternNode[slots];
  }

  /** A pool for many defs. */
  public static NodePool large(TypeSystem typeSystem) {
    return new NodePool(typeSystem, SLOTS);
  }

  /** A pool for a tree or two, which have nothing to share. */
  public static NodePool small(TypeSystem typeSystem) {
    return new NodePool(typeSystem, 1);
  }

  /** The conditions of the copies for some modes, which are given as a mask of their IDs. */
  public List<ModeCondition> conditions(long modes) {
    return conditions.computeIfAbsent(modes, mask -> ModeCondition.each(mask, typeSystem.modes()));
  }

  public PatternNode freeze(DraftNode draft) {
    PatternNode[] children = newChildren(draft.children.length);
    for (int i = 0; i < children.length; i++) {
      children[i] = freeze(draft.children[i]);
    }
    return share(
        new PatternNode(
            draft.symbol,
            draft.leaf,
            children,
            draft.types.clone(),
            draft.name,
            draft.annotations,
            draft.span,
            draft.fragment));
  }

  /** A tree with the types that it has in one hardware mode, where some may have none. */
  public PatternNode inMode(PatternNode node, int mode) {
    if (!node.dependsOnMode()) {
      return node;
    }
    PatternNode[] children = newChildren(node.childCount());
    for (int i = 0; i < children.length; i++) {
      children[i] = inMode(node.child(i), mode);
    }
    TypeSet[] types = new TypeSet[node.typeCount()];
    for (int i = 0; i < types.length; i++) {
      types[i] = typeSystem.algebra().inMode(node.typeSet(i), mode);
    }
    return share(node.with(children, types));
  }

  private static PatternNode[] newChildren(int count) {
    return count == 0 ? NO_CHILDREN : new PatternNode[count];
  }

  private PatternNode share(PatternNode node) {
    int slot =
        (((node.shapeHash() + node.span().start()) * 0x9E3779B9) >>> 16) & (nodes.length - 1);
    PatternNode recent = nodes[slot];
    if (recent != null && recent.isCopyOf(node)) {
      return recent;
    }
    nodes[slot] = node;
    return node;
  }
}
