package dev.tdlens.compiler.isel.pattern.read;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.infer.DraftNode;
import dev.tdlens.compiler.isel.pattern.infer.Forest;
import dev.tdlens.compiler.isel.pattern.infer.Inference;
import dev.tdlens.compiler.isel.pattern.infer.Repairs;
import dev.tdlens.compiler.isel.pattern.infer.SharedTrees;
import dev.tdlens.compiler.isel.pattern.tree.FragmentUse;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The trees of a target's fragments, kept across edits. They are templates: users copy them. Any
 * thread may use the library.
 */
public final class FragmentLibrary implements SharedTrees {
  /**
   * A fragment's trees with other fragments inlined and types inferred, or why it has none.
   *
   * @param loop the fragment, this one or one in it, whose use of itself has left it no tree
   */
  public record Body(
      List<DraftNode> trees,
      List<FragmentUse> scopes,
      List<Diagnostic> errors,
      @Nullable Def loop) {}

  /** The other trees that patterns take from elsewhere. */
  public final DefaultOperands defaults = new DefaultOperands(this);

  private final Map<Def, List<DraftNode>> written = new ConcurrentHashMap<>();
  private final Map<Def, Body> bodies = new ConcurrentHashMap<>();
  private final Map<Def, Integer> valueCounts = new ConcurrentHashMap<>();

  /** The order in which LLVM works through fragments. */
  public static Comparator<Def> order(Records records) {
    return Comparator.<Def, Boolean>comparing(def -> def.isA("OutPatFrag"))
        .thenComparing(records.byNumericName());
  }

  /** A new library with what this one knows of the defs that some records still have. */
  public FragmentLibrary carriedTo(Records records) {
    FragmentLibrary next = new FragmentLibrary();
    defaults.carry(records, next.defaults);
    carry(written, records, next.written);
    carry(bodies, records, next.bodies);
    carry(valueCounts, records, next.valueCounts);
    return next;
  }

  static <T> void carry(Map<Def, T> known, Records records, Map<Def, T> next) {
    next.putAll(known);
    next.keySet().removeIf(def -> !records.contains(def));
  }

  public boolean has(Def fragment) {
    return bodies.containsKey(fragment);
  }

  public Body body(Def fragment, Target target) {
    Body body = bodies.get(fragment);
    if (body == null) {
      List<Diagnostic> errors = new ArrayList<>();
      body =
          Rejection.attempt(
              () -> expand((Fragment) target.classify(fragment), target), errors::add);
      body = body != null ? body : new Body(List.of(), List.of(), errors, null);
      bodies.put(fragment, body);
    }
    return body;
  }

  @Override
  public void requireEmittableDefault(Def operand, Target target) {
    defaults.requireEmittable(operand, target);
  }

  @Override
  public List<DraftNode> finished(Fragment fragment, Target target) {
    Body body = body(fragment.def(), target);
    if (!body.errors.isEmpty()) {
      throw new Rejection(body.errors.get(0));
    }
    return body.trees;
  }

  /**
   * As in {@code ParsePatternFragments}, a fragment sees the finished trees of those before it,
   * none of its own, and the written ones of the rest. That decides how many scopes it opens.
   */
  private List<DraftNode> seenBy(Fragment user, Fragment used, Target target) {
    int order = order(target.records()).compare(used.def(), user.def());
    if (order == 0) {
      return List.of();
    }
    return order < 0 ? finished(used, target) : asWritten(used, target);
  }

  private Body expand(Fragment fragment, Target target) {
    FragmentUse.Stage stage =
        fragment.isOutput()
            ? FragmentUse.Stage.OUTPUT_FRAGMENTS
            : FragmentUse.Stage.INPUT_FRAGMENTS;
    return Compilation.run(
        target,
        this,
        fragment.def(),
        stage,
        work -> {
          List<Fragment> uses = new ArrayList<>();
          Inliner inliner =
              new Inliner(
                  work,
                  used -> {
                    uses.add(used);
                    return seenBy(fragment, used, target);
                  });
          List<DraftNode> trees = new ArrayList<>();
          for (DraftNode tree : asWritten(fragment, target)) {
            trees.addAll(inliner.inline(work.copy(tree)));
          }
          new Forest(trees, new Inference(work, Inference.Mode.FRAGMENT)).solve(null);
          Def loop = trees.isEmpty() ? loopAmong(fragment, uses) : null;
          return new Body(trees, work.scopes(), List.of(), loop);
        });
  }

  private @Nullable Def loopAmong(Fragment user, List<Fragment> uses) {
    for (Fragment used : uses) {
      Body known = bodies.get(used.def());
      Def loop = used.def() == user.def() ? user.def() : known == null ? null : known.loop;
      if (loop != null) {
        return loop;
      }
    }
    return null;
  }

  @Override
  public @Nullable Def loopIn(Fragment fragment) {
    Body known = bodies.get(fragment.def());
    return known == null ? null : known.loop;
  }

  /** A fragment's trees with only their casts applied. */
  public List<DraftNode> asWritten(Fragment fragment, Target target) {
    List<DraftNode> trees = written.get(fragment.def());
    if (trees == null) {
      trees =
          Compilation.run(
              target,
              this,
              fragment.def(),
              FragmentUse.Stage.PATTERNS,
              work -> read(fragment, work));
      written.put(fragment.def(), trees);
    }
    return trees;
  }

  private static List<DraftNode> read(Fragment fragment, Compilation work) {
    TreeReader reader =
        fragment.isOutput() ? TreeReader.ofResults(work) : TreeReader.ofSources(work);
    List<DraftNode> trees = new ArrayList<>();
    Set<String> used = new HashSet<>();
    for (Value alternative : fragment.alternatives()) {
      DraftNode tree = reader.read(alternative, fragment.def().span());
      tree.annotations = tree.annotations.withTransform(fragment.transform());
      checkParameters(tree, fragment, used, work);
      trees.add(tree);
    }
    for (int i = 0; i < fragment.parameters().size(); i++) {
      if (!used.contains(fragment.parameters().get(i))) {
        String message =
            "The fragment never uses its operand $" + fragment.parameters().get(i) + ".";
        throw work.reject("unused-name", message, fragment.def().dag("Operands").argumentSpan(i));
      }
    }
    return trees;
  }

  private static void checkParameters(
      DraftNode node, Fragment fragment, Set<String> used, Compilation work) {
    String name = node.name;
    if (node.isParameter() && name != null) {
      if (!fragment.parameters().contains(name)) {
        String message = "$" + name + " is not an operand of the fragment.";
        Diagnostic error = work.error("unbound-name", message, node.span);
        throw new Rejection(Repairs.misnamed(error, node, fragment.parameters()));
      }
      used.add(name);
    }
    for (DraftNode child : node.children) {
      checkParameters(child, fragment, used, work);
    }
  }

  /** How many values an operator yields. */
  @Override
  public int valueCount(Symbol.Defined operator, Compilation work) {
    return valueCount(operator, work, 0);
  }

  private int valueCount(Symbol.Defined operator, Compilation work, int depth) {
    if (operator instanceof SdNode node) {
      return node.resultCount();
    } else if (operator instanceof Instruction instruction) {
      return instruction.valueCount();
    } else if (operator instanceof Intrinsic intrinsic) {
      return intrinsic.results().size();
    } else if (operator instanceof Fragment fragment) {
      Integer known = valueCounts.get(fragment.def());
      return known != null ? known : countValues(fragment, work, depth);
    }
    return operator instanceof Atom atom && atom.kind() != Atom.Kind.VALUE_TYPE ? 0 : 1;
  }

  private int countValues(Fragment fragment, Compilation work, int depth) {
    work.checkDepth(depth, fragment.def().span());
    int most = 0;
    for (Value tree : fragment.alternatives()) {
      Value head = tree instanceof DagValue dag ? dag.operator() : tree;
      if (head instanceof Def def) {
        most = Math.max(most, valueCount(work.target.classify(def), work, depth + 1));
      } else {
        most = Math.max(most, head instanceof ListValue types ? types.size() : 1);
      }
    }
    valueCounts.put(fragment.def(), most);
    return most;
  }
}
