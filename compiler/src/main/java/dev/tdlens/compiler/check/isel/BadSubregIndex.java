package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code bad-subreg-index}. */
public final class BadSubregIndex implements Rule {
  private static final int DEEPEST_PART = 8;

  /** With up to this many classes, deriving every part of every register costs next to nothing. */
  private static final int FEW_CLASSES = 16;

  private static final RulePage PAGE =
      new RulePage(
          "bad-subreg-index",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "A sub-register index names a part that no register of the value has.",
          """
          `INSERT_SUBREG`, `EXTRACT_SUBREG`, `SUBREG_TO_REG` and `REG_SEQUENCE` become copies to or
          from a part of a register. `llvm-tblgen` does not check that the part exists. If it does
          not, emission finds no register class for the value, and asserts or crashes. Use an index
          of the value's registers, or copy the value to a class that has this one.

          A warning means that no register of any class that holds the type has the part; for
          `REG_SEQUENCE`, no register of the class that it names. It is `info` if only the class
          that the pattern gives the value lacks the part, since emission then tries the type's
          class, and if the value is wider than the part.
          """,
          example("lane"),
          example("low"));

  private static Example example(String index) {
    return Example.of(
        """
        def low : SubRegIndex<32>;
        def lane : SubRegIndex<32, 32>;
        def P0 : DemoReg<"p0"> { let SubRegs = [R0]; let SubRegIndices = [low]; }
        def V0 : DemoReg<"v0"> { let SubRegs = [R1]; let SubRegIndices = [lane]; }
        def Pairs : RegisterClass<"Demo", [i64], 64, (add P0)>;
        def Vectors : RegisterClass<"Demo", [v2i32], 64, (add V0)>;
        def : Pat<(i32 (trunc Pairs:$a)), (EXTRACT_SUBREG $a, INDEX)>;
        """
            .replace("INDEX", index));
  }

  /** A value type or the def of a register class, and a sub-register index. */
  private record Part(Object whole, Def index) {}

  private static final Question.Family<Part, Boolean> HAS_PART =
      RuleContext.family(
          "has a part", (backend, part) -> search(part.whole, part.index, backend.registers()));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::check);
  }

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    for (PatternNode node : Trees.instructionsIn(entry.result())) {
      for (int i = 1; i < node.childCount(); i++) {
        PatternNode index = node.child(i);
        if (index.is(Atom.Kind.SUB_REGISTER_INDEX) && index.name() == null) {
          Diagnostic finding = judge(node, i, entry, backend);
          if (finding != null) {
            Span declared = Objects.requireNonNull(index.def()).span();
            finding = finding.withRelated("the index is declared here", declared);
            report.accept(
                finding.severity() == Severity.INFO
                    ? finding
                    : backend.withEvidence(finding, entry));
          }
        }
      }
    }
  }

  private static @Nullable Diagnostic judge(
      PatternNode node, int at, PatternEntry entry, RuleContext backend) {
    PatternNode leaf = node.child(at);
    Def index = Objects.requireNonNull(leaf.def());
    Object whole = wholeOf(node, index, backend);
    if (whole != null && !hasPart(whole, index, backend)) {
      String message =
          ("No register %s has a '%s' part, so this %s cannot be turned into a copy, and emission"
                  + " asserts or crashes. Use an index of those registers.")
              .formatted(
                  whole instanceof Def named ? "of '" + named.name() + "'" : "that holds " + whole,
                  index.name(),
                  Trees.instructionOf(node).name());
      return PAGE.finding(message, leaf.span());
    }
    String doubt = doubtOn(node, at, entry, backend);
    return doubt == null ? null : Diagnostic.of(PAGE.code(), Severity.INFO, doubt, leaf.span());
  }

  private static @Nullable String doubtOn(
      PatternNode node, int at, PatternEntry entry, RuleContext backend) {
    Def index = Objects.requireNonNull(node.child(at).def());
    boolean extracts = node.is("EXTRACT_SUBREG");
    if (!extracts
        && !node.is("INSERT_SUBREG")
        && !node.is("SUBREG_TO_REG")
        && !node.is("REG_SEQUENCE")) {
      return null;
    }
    Def given = extracts || node.is("INSERT_SUBREG") ? classOf(node.child(0), entry) : null;
    if (given != null && !hasPart(given, index, backend)) {
      return ("No register of '%s' has a '%s' part. This works only if the class that"
              + " addRegisterClass gives the type has one. Use an index of those registers, or name a class that has it.")
          .formatted(given.name(), index.name());
    }
    PatternNode part = extracts ? node : node.child(at - 1);
    long size = index.integer("Size");
    boolean fixed =
        size > 0
            && !index.isSet("SubRegRanges")
            && part.typeCount() > 0
            && !part.type(0).isScalableVector();
    return fixed && part.type(0).bits() > size
        ? "The part '%s' has %d bits, too few for a value of type %s. Use the index of a part of that size."
            .formatted(index.name(), size, part.type(0))
        : null;
  }

  /** The register class that a pattern gives a value of its result, if it gives one. */
  private static @Nullable Def classOf(PatternNode value, PatternEntry entry) {
    if (value.symbol() instanceof Instruction) {
      return classMadeBy(value);
    } else if (value.symbol() instanceof Atom atom && atom.registerClass() != null) {
      return atom.registerClass();
    }
    List<PatternNode> path =
        value.name() == null ? List.of() : Trees.pathTo(value.name(), entry.source());
    return !path.isEmpty() && path.get(path.size() - 1).symbol() instanceof Atom matched
        ? matched.registerClass()
        : null;
  }

  private static @Nullable Def classMadeBy(PatternNode node) {
    Instruction maker = Trees.instructionOf(node);
    if (node.is("COPY_TO_REGCLASS") && node.child(1).symbol() instanceof Atom atom) {
      return atom.registerClass();
    }
    return maker.outputCount() == 0 ? null : maker.operands().get(0).type().registerClass();
  }

  /** The type, or the def of the register class, that a generic instruction takes a part of. */
  private static @Nullable Object wholeOf(PatternNode node, Def index, RuleContext backend) {
    PatternNode first = node.child(0);
    if (node.is("REG_SEQUENCE")) {
      Def named = first.symbol() instanceof Atom atom ? atom.registerClass() : null;
      return named != null && backend.registers().registerClass(named) != null ? named : null;
    }
    if (node.is("EXTRACT_SUBREG") && first.symbol() instanceof Instruction) {
      // The operand's own class is tried before that of its type.
      Def made = classMadeBy(first);
      if (made != null && hasPart(made, index, backend)) {
        return null;
      }
    }
    PatternNode whole =
        node.is("EXTRACT_SUBREG")
            ? first
            : node.is("INSERT_SUBREG") || node.is("SUBREG_TO_REG") ? node : null;
    return whole == null || whole.typeCount() == 0 ? null : whole.type(0);
  }

  /**
   * A type that no class holds says nothing of its registers, and gets the benefit of the doubt.
   */
  private static boolean hasPart(Object whole, Def index, RuleContext backend) {
    return backend.ask(HAS_PART.about(new Part(whole, index)));
  }

  private static boolean search(Object whole, Def index, RegisterBank bank) {
    boolean held = false;
    for (RegisterClass holder : bank.classes()) {
      if (holder.def() == whole || (whole instanceof ValueType type && holds(holder, type))) {
        held = true;
        for (Register member : holder.members()) {
          if (mayHave(member.origin(), index, 0)
              && (bank.classes().size() > FEW_CLASSES || bank.subRegister(member, index) != null)) {
            return true;
          }
        }
      }
    }
    return !held;
  }

  /**
   * Goes by what a register or tuple declares, since deriving all parts takes seconds on a large
   * target. An index that LLVM might derive counts as present.
   */
  private static boolean mayHave(Def register, Def index, int depth) {
    List<Def> declared = register.defs("SubRegIndices");
    if (declared.isEmpty()) {
      return false;
    }
    boolean derived =
        index.list("ComposedOf").size() + index.list("CoveringSubRegIndices").size() > 0;
    if (derived || declared.contains(index) || depth == DEEPEST_PART) {
      return true;
    }
    return register.isA("RegisterTuples")
        ? declared.stream().anyMatch(part -> part.integer("Size") != index.integer("Size"))
        : register.defs("SubRegs").stream().anyMatch(part -> mayHave(part, index, depth + 1));
  }

  private static boolean holds(RegisterClass holder, ValueType type) {
    for (TypeSet types : holder.types()) {
      for (long modes = types.modes(); modes != 0; modes &= modes - 1) {
        if (types.single() != null
            ? types.single() == type
            : types.in(Long.numberOfTrailingZeros(modes)).contains(type)) {
          return true;
        }
      }
    }
    return false;
  }
}
