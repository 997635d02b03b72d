package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.run.input.Expressions;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.DirectiveComment;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The meanings that {@code // tdlens: means(EXPR)} comments give to nodes and instructions. A
 * comment speaks of the defs that start on its line, or else on the next.
 *
 * @param unknown the instructions of which {@code means(?)} says that patterns tell nothing
 * @param faults what is wrong with each comment that gives no meaning
 */
public record MeansComments(
    Map<Opcode, Means> nodes,
    Map<Def, Means> instructions,
    Set<Def> unknown,
    Map<Span, String> faults) {
  /**
   * One comment's expression for one def.
   *
   * @param leaves the named leaves, in the order of their names
   */
  public record Means(Def def, PatternNode tree, Map<String, PatternNode> leaves, String text) {
    /** The tree is read again after each edit, so its text stands for it. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Means that && def == that.def && text.equals(that.text);
    }

    @Override
    public int hashCode() {
      return text.hashCode();
    }
  }

  public static final Question<MeansComments> ALL =
      Question.of("means comments", MeansComments::read);

  /** The meanings of nodes alone, so that a comment on an instruction disturbs only its readers. */
  public static final Question<Map<Opcode, Means>> OF_NODES =
      Question.of("meanings of nodes", answers -> answers.ask(ALL).nodes);

  private static MeansComments read(Answers answers) {
    Program program = answers.ask(BackendQuestions.PROGRAM);
    MeansComments all =
        new MeansComments(new HashMap<>(), new HashMap<>(), new HashSet<>(), new LinkedHashMap<>());
    for (SourceFile file : program.files()) {
      for (Program.Part part : program.partsOf(file.path())) {
        for (DirectiveComment comment : part.parsed().directiveComments()) {
          if (comment.name().equals("means")) {
            all.add(comment, program, answers.ask(BackendQuestions.PATTERNS));
          }
        }
      }
    }
    return all;
  }

  private void add(DirectiveComment comment, Program program, PatternSet patterns) {
    Location at = comment.comment();
    Span span = new Span(Anchor.startOf(at.file().path()), at.start(), at.end());
    String written = comment.argument().text().strip();
    List<Def> defs = defsAt(at, program, patterns.target());
    if (defs.isEmpty()) {
      faults.put(span, "no instruction or node is defined on this line or the next.");
      return;
    } else if (written.equals("?")) {
      unknown.addAll(defs);
      return;
    }
    PatternNode tree;
    try {
      tree =
          Expressions.read(
                  written.startsWith("(") ? written : "(" + written + ")",
                  patterns,
                  HardwareMode.DEFAULT)
              .tree();
    } catch (InputException malformed) {
      faults.put(span, String.valueOf(malformed.getMessage()));
      return;
    }
    Map<String, PatternNode> leaves = new TreeMap<>();
    NoMeaning obstacle = Exactness.in(tree, Map.of());
    if (obstacle != null || !collect(tree, leaves)) {
      faults.put(
          span,
          obstacle != null
              ? obstacle.getMessage() + "."
              : "a type is not settled. Write it as in i32:$a.");
      return;
    }

    for (Def def : defs) {
      Means means = new Means(def, tree, leaves, patterns.print(tree));
      Symbol symbol = patterns.target().symbol(def);
      if (symbol instanceof SdNode node) {
        nodes.put(node.opcode(), means);
      } else if (symbol instanceof Instruction it) {
        Set<String> strays = new TreeSet<>(leaves.keySet());
        it.operands().stream().skip(it.resultCount()).forEach(input -> strays.remove(input.name()));
        if (strays.isEmpty()) {
          instructions.put(def, means);
        } else {
          faults.put(
              span, "'" + it.name() + "' has no input $" + String.join(" or $", strays) + ".");
        }
      }
    }
  }

  /** Gathers the named leaves, and tells whether all types are settled. */
  private static boolean collect(PatternNode node, Map<String, PatternNode> leaves) {
    if (node.childCount() == 0 && node.name() != null) {
      leaves.put(node.name(), node);
    }
    return (node.typeCount() == 0 || node.typeSet(0).single() != null)
        && node.children().stream().allMatch(child -> collect(child, leaves));
  }

  private static List<Def> defsAt(Location comment, Program program, Target target) {
    SourceFile file = comment.file();
    boolean alone =
        file.text().substring(file.offsetOf(comment.line() - 1, 0), comment.start()).isBlank();
    int line = comment.line() + (alone ? 1 : 0);
    return Stream.of(DefGroup.NODES, DefGroup.INSTRUCTIONS)
        .flatMap(group -> target.defs(group).stream())
        .filter(
            def ->
                def.span().anchor().path().equals(file.path())
                    && program.locate(def.span()).line() == line)
        .toList();
  }
}
