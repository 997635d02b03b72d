package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.OperandPairing;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable node of a pattern's source or result, with fragments inlined and types inferred.
 *
 * <p>An operator's symbol is an {@code SdNode}, {@code Instruction}, {@code Transform} or {@code
 * ComplexPattern}. A leaf's is an {@code Atom}, {@code ComplexPattern}, {@code Literal}, {@code
 * Wildcard}, or the {@code Intrinsic} whose ID it is. Equal nodes may be one object, within a tree
 * and between trees, so identity does not tell a position.
 */
public final class PatternNode {
  private final Symbol symbol;
  private final boolean leaf;
  private final PatternNode[] children;
  private final TypeSet[] types;
  private final @Nullable String name;
  private final Annotations annotations;
  private final Span span;
  private final @Nullable Fragment fragment;
  private final int shapeHash;
  private final boolean dependsOnMode;

  /** Takes ownership of the arrays. */
  public PatternNode(
      Symbol symbol,
      boolean leaf,
      PatternNode[] children,
      TypeSet[] types,
      @Nullable String name,
      Annotations annotations,
      Span span,
      @Nullable Fragment fragment) {
    this.symbol = symbol;
    this.leaf = leaf;
    this.children = children;
    this.types = types;
    this.name = name;
    this.annotations = annotations;
    this.span = span;
    this.fragment = fragment;
    int hash = symbol instanceof Symbol.Literal literal ? (int) literal.value() : symbol.hashCode();
    boolean byMode = false;
    for (TypeSet type : types) {
      hash = 31 * hash + type.meaningHash();
      byMode |= type.modes() > 1;
    }
    for (int i = 0; i < annotations.predicates().size(); i++) {
      hash = 31 * hash + annotations.predicates().get(i).predicate().hashCode();
    }
    for (PatternNode child : children) {
      hash = Integer.rotateLeft(hash * 0x9E3779B9, 13) + child.shapeHash;
      byMode |= child.dependsOnMode;
    }
    shapeHash = hash;
    dependsOnMode = byMode;
  }

  /** A hash of the whole tree that leaves out names and places. */
  public int shapeHash() {
    return shapeHash;
  }

  /** Whether some type in the tree mentions a hardware mode. */
  public boolean dependsOnMode() {
    return dependsOnMode;
  }

  /** Whether the other node is the same in every way, over the very same children. */
  public boolean isCopyOf(PatternNode other) {
    return shapeHash == other.shapeHash
        && Arrays.equals(children, other.children)
        && Arrays.equals(types, other.types)
        && leaf == other.leaf
        && Objects.equals(symbol, other.symbol)
        && Objects.equals(name, other.name)
        && Objects.equals(span, other.span)
        && Objects.equals(fragment, other.fragment)
        && Objects.equals(annotations, other.annotations);
  }

  /** An innermost node of the tree with a value that has no type. */
  public @Nullable PatternNode firstWithoutType() {
    for (PatternNode child : children) {
      PatternNode found = child.firstWithoutType();
      if (found != null) {
        return found;
      }
    }
    for (TypeSet type : types) {
      if (!type.isPossible()) {
        return this;
      }
    }
    return null;
  }

  public PatternNode with(PatternNode[] newChildren, TypeSet[] newTypes) {
    return new PatternNode(symbol, leaf, newChildren, newTypes, name, annotations, span, fragment);
  }

  public Symbol symbol() {
    return symbol;
  }

  /** The symbol's def; a literal and a bare name have none. */
  public @Nullable Def def() {
    return symbol instanceof Symbol.Defined defined ? defined.def() : null;
  }

  /** Whether the symbol is the def with this name, such as {@code imm}. */
  public boolean is(String defName) {
    return symbol instanceof Symbol.Defined defined && defined.def().isNamed(defName);
  }

  public boolean is(Atom.Kind kind) {
    return symbol instanceof Atom atom && atom.kind() == kind;
  }

  /** An operator without operands, such as {@code imm}, is no leaf. */
  public boolean isLeaf() {
    return leaf;
  }

  public int childCount() {
    return children.length;
  }

  public PatternNode child(int index) {
    return children[index];
  }

  public List<PatternNode> children() {
    return List.of(children);
  }

  /** How many values the node yields, without chain and glue. */
  public int typeCount() {
    return types.length;
  }

  /** The type of a value. It is settled in an entry, though not in a dropped pattern. */
  public ValueType type(int index) {
    ValueType type = types[index].single();
    if (type == null) {
      throw new IllegalStateException("Unsettled type in " + this);
    }
    return type;
  }

  public TypeSet typeSet(int index) {
    return types[index];
  }

  /** The array itself, not to be changed. */
  public TypeSet[] typeSets() {
    return types;
  }

  /** The name without its {@code $}. */
  public @Nullable String name() {
    return name;
  }

  /** The predicates of the fragments that had this node as their root, innermost first. */
  public List<PredicateCall> predicates() {
    return annotations.predicates();
  }

  public List<ScopedName> scopedNames() {
    return annotations.scopedNames();
  }

  /** In a source, a fragment's transform. A result applies it as an operator instead. */
  public @Nullable Transform transform() {
    return annotations.transform();
  }

  Annotations annotations() {
    return annotations;
  }

  /** Where the pattern has the node, or uses the fragment that brought it in. */
  public Span span() {
    return span;
  }

  /** The fragment that the pattern names at {@link #span}, if the node came out of one. */
  public @Nullable Fragment fragment() {
    return fragment;
  }

  /** The intrinsic that this node calls; its ID is the first child. */
  public @Nullable Intrinsic intrinsic() {
    return children.length > 0 && children[0].symbol instanceof Intrinsic called ? called : null;
  }

  /**
   * Whether the node has a property. As in {@code TreePatternNode::NodeHasProperty}, an intrinsic
   * answers for all but the chain, and a complex pattern only as a leaf.
   */
  public boolean has(NodeProperty property) {
    if (symbol instanceof SdNode node) {
      Intrinsic called = property == NodeProperty.HAS_CHAIN ? null : intrinsic();
      return called == null ? node.has(property) : called.properties().contains(property);
    }
    return leaf && symbol instanceof ComplexPattern complex && complex.has(property);
  }

  /** Whether this node or one below it has a property. */
  public boolean treeHas(NodeProperty property) {
    for (PatternNode child : children) {
      if (child.treeHas(property)) {
        return true;
      }
    }
    return has(property);
  }

  /** How many machine operands the node stands for when a result passes it on. */
  public int machineOperandCount() {
    return Symbols.machineOperandCount(symbol);
  }

  /** Pairs this node's children with the operands of the instruction that it makes. */
  public OperandPairing pairWith(Instruction instruction) {
    return OperandPairing.asEmitted(
        instruction,
        children.length,
        i -> children[i].name == null ? 1 : children[i].machineOperandCount());
  }

  /** The node's operator or value in the source's own words, such as {@code sextloadi8}. */
  public String head() {
    return SourceWords.headOf(this);
  }

  /** The tree in the source's own words, with the type of each value. */
  public String withTypes() {
    return SourceWords.of(this, true);
  }

  /** The tree in the source's own words, without types: for messages, which may be cached. */
  @Override
  public String toString() {
    return SourceWords.of(this, false);
  }
}
