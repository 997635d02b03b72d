package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.isel.pattern.tree.Annotations;
import dev.tdlens.compiler.isel.pattern.tree.Symbols;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.OperandPairing;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.grammar.text.Span;
import org.jspecify.annotations.Nullable;

/**
 * A {@link PatternNode} in the making, which inlining and inference change in place. The
 * alternatives of a source share their leaves, and so constrain each other, as they do in LLVM.
 */
public final class DraftNode {
  public static final DraftNode[] NONE = {};

  public final Symbol symbol;
  public final boolean leaf;
  public final DraftNode[] children;
  public final TypeSet[] types;
  public @Nullable String name;
  public Annotations annotations = Annotations.NONE;
  public Span span;
  public @Nullable Fragment fragment;

  /** The text of the node as an argument, with the casts around it. */
  public Span argumentSpan;

  /** Whether the text at the span is this node, and not a fragment that has it inside. */
  public boolean fillsSpan = true;

  /** False for a node that only carries a type into a constraint; narrowing it is no progress. */
  boolean inTree = true;

  /** What last narrowed each type; kept only while a contradiction is being explained. */
  public @Nullable Cause @Nullable [] causes;

  DraftNode(Symbol symbol, boolean leaf, DraftNode[] children, TypeSet[] types, Span span) {
    this.symbol = symbol;
    this.leaf = leaf;
    this.children = children;
    this.types = types;
    this.span = span;
    argumentSpan = span;
  }

  /** A copy of this node alone, over other children. */
  public DraftNode with(DraftNode[] newChildren) {
    DraftNode copy = new DraftNode(symbol, leaf, newChildren, types.clone(), span);
    copy.name = name;
    copy.argumentSpan = argumentSpan;
    copy.annotations = annotations;
    copy.fragment = fragment;
    copy.fillsSpan = fillsSpan;
    copy.causes = causes == null ? null : causes.clone();
    return copy;
  }

  public boolean is(Atom.Kind kind) {
    return symbol instanceof Atom atom && atom.kind() == kind;
  }

  /** Whether the node stands for an operand of the fragment that it is in. */
  public boolean isParameter() {
    return symbol == Symbol.Wildcard.ANY || is(Atom.Kind.NODE);
  }

  public @Nullable Intrinsic intrinsic() {
    return children.length > 0 && children[0].symbol instanceof Intrinsic called ? called : null;
  }

  /** What the pattern wrote as the node's operator or value. */
  public String head() {
    Intrinsic called = intrinsic();
    return Symbols.text(fragment != null ? fragment : called != null ? called : symbol);
  }

  /** The node in a message, quoted, such as {@code 'GPR:$a'} or {@code '(add ...)'}. */
  @Override
  public String toString() {
    String label = name == null ? "" : "$" + name;
    if (symbol == Symbol.Wildcard.ANY) {
      return "'" + label + "'";
    }
    String text = children.length == 0 ? head() : "(" + head() + " ...)";
    return "'" + text + (name == null ? "" : ":") + label + "'";
  }

  /** Pairs this node's children with the operands of the instruction that it makes. */
  public OperandPairing pairWith(Instruction instruction) {
    return OperandPairing.asTyped(
        instruction, children.length, i -> Symbols.machineOperandCount(children[i].symbol));
  }
}
