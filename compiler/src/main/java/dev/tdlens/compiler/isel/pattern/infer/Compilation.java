package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.FragmentUse;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The work on one def: whom errors blame, which scopes it has opened, and how big it has grown. */
public final class Compilation {
  /** The deepest tree, with fragments inlined. LLVM's own go to about 20. */
  public static final int MAX_DEPTH = 256;

  /** The most nodes that one def may make along the way. */
  static final int MAX_NODES = 1 << 20;

  /** The most trees that one def may have, by alternatives and by commuting. */
  static final int MAX_FORMS = 1 << 15;

  /** Ends a first attempt at a contradiction, so that a second can find its causes. */
  static final class Unexplained extends RuntimeException {
    Unexplained() {
      super(null, null, false, false);
    }
  }

  public final Target target;
  public final SharedTrees fragments;
  public final Def def;

  /** Whether inference records what narrows each type, which costs time. */
  public final boolean explains;

  private final List<FragmentUse> scopes = new ArrayList<>(0);
  private FragmentUse.Stage stage;
  private int nodes;

  public Compilation(
      Target target, SharedTrees fragments, Def def, FragmentUse.Stage stage, boolean explains) {
    this.target = target;
    this.fragments = fragments;
    this.def = def;
    this.stage = stage;
    this.explains = explains;
  }

  /** Does some work on a def, and once more with explanations if its types contradict. */
  public static <T> T run(
      Target target,
      SharedTrees fragments,
      Def def,
      FragmentUse.Stage stage,
      Function<Compilation, T> work) {
    try {
      return work.apply(new Compilation(target, fragments, def, stage, false));
    } catch (Unexplained contradiction) {
      return work.apply(new Compilation(target, fragments, def, stage, true));
    }
  }

  public void enter(FragmentUse.Stage next) {
    stage = next;
  }

  public FragmentUse openScope() {
    FragmentUse scope = new FragmentUse(def, stage, scopes.size() + 1);
    scopes.add(scope);
    return scope;
  }

  public List<FragmentUse> scopes() {
    return List.copyOf(scopes);
  }

  public DraftNode leaf(Symbol symbol, Span span) {
    return count(new DraftNode(symbol, true, DraftNode.NONE, unknownTypes(1), span));
  }

  public DraftNode operator(Symbol symbol, DraftNode[] children, int valueCount, Span span) {
    return count(new DraftNode(symbol, false, children, unknownTypes(valueCount), span));
  }

  /** A copy of a whole tree. */
  public DraftNode copy(DraftNode tree) {
    DraftNode[] children = tree.children.length == 0 ? DraftNode.NONE : tree.children.clone();
    for (int i = 0; i < children.length; i++) {
      children[i] = copy(children[i]);
    }
    return count(tree.with(children));
  }

  public DraftNode count(DraftNode made) {
    if (++nodes > MAX_NODES) {
      throw tooBig("has more than " + MAX_NODES + " nodes", made.span);
    }
    return made;
  }

  TypeSet[] unknownTypes(int count) {
    TypeSet[] types = new TypeSet[count];
    Arrays.fill(types, target.types().unknown());
    return types;
  }

  public void checkDepth(int depth, Span place) {
    if (depth > MAX_DEPTH) {
      throw tooBig("nests more than " + MAX_DEPTH + " deep, or a fragment uses itself", place);
    }
  }

  public void checkForms(long count, Span place) {
    if (count > MAX_FORMS) {
      throw tooBig("has more than " + MAX_FORMS + " alternatives and commuted variants", place);
    }
  }

  private Rejection tooBig(String problem, Span place) {
    return reject("limit-exceeded", "Once expanded, this pattern " + problem + ".", place);
  }

  public Diagnostic error(String code, String message, Span place) {
    return Rejection.error(def, code, message, place);
  }

  public Rejection reject(String code, String message, Span place) {
    return new Rejection(error(code, message, place));
  }

  /** Rejects an operator for the number of its operands, at the first surplus one if any. */
  public Rejection wrongCount(DraftNode node, String name, int expected) {
    int skipped = node.intrinsic() == null ? 0 : 1;
    int given = node.children.length - skipped;
    String message =
        "'%s' takes %d operand%s, but has %d."
            .formatted(name, expected, expected == 1 ? "" : "s", given);
    Span place = given > expected ? node.children[expected + skipped].span : node.span;
    return reject("wrong-operand-count", message, place);
  }
}
