package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.machine.Instruction.Operand;
import dev.tdlens.compiler.machine.Instruction.Tie;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.PatternTrait;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one instruction's operand lists and constraints. */
final class InstructionReader {
  private static final int CUSTOM_INSERTER_COST = 10;
  private static final String EARLY_CLOBBER = "@earlyclobber";
  private static final List<String> ALWAYS_READ =
      List.of(
          """
          Namespace AsmString Uses isPreISelOpcode isReturn isEHScopeReturn isBranch isIndirectBranch
          isCompare isMoveImm isMoveReg isBitcast isSelect isBarrier isCall isAdd isTrap canFoldAsLoad
          isUnpredicable isPredicable isConvertibleToThreeAddress isCommutable isTerminator
          isReMaterializable hasDelaySlot usesCustomInserter hasPostISelHook hasCtrlDep
          isNotDuplicable isRegSequence isExtractSubreg isInsertSubreg isConvergent
          hasNoSchedulingInfo FastISelShouldIgnore variadicOpsAreDefs isAuthenticated
          mayRaiseFPException isAsCheapAsAMove hasExtraSrcRegAllocReq hasExtraDefRegAllocReq
          isCodeGenOnly isPseudo isMeta
          """
              .split("\\s+"));

  private final Def def;
  private final Catalog catalog;
  private final List<Operand> operands = new ArrayList<>();
  private final Map<String, Integer> partPositions = new HashMap<>();
  private final List<Tie> ties = new ArrayList<>();
  private final Set<Integer> constrained = new HashSet<>();
  private int width;
  private boolean variadic;

  InstructionReader(Def def, Catalog catalog) {
    this.def = def;
    this.catalog = catalog;
  }

  Instruction read() {
    readList("OutOperandList", "outs");
    int outputs = operands.size();
    int outputWidth = width;
    readList("InOperandList", "ins");
    for (String constraint : def.string("Constraints").split(",", -1)) {
      if (!constraint.isBlank()) {
        readConstraint(constraint.strip(), outputWidth);
      }
    }
    List<Def> implicitDefs = List.copyOf(def.defs("Defs"));
    TypeSet implicit = implicitDefs.isEmpty() ? null : catalog.typesOfRegister(implicitDefs.get(0));
    List<DagValue> pattern = pattern();
    return new Instruction(
        def,
        List.copyOf(operands),
        outputs,
        pattern.isEmpty() ? outputs : Math.min(countDestinations(pattern), operands.size()),
        variadic,
        List.copyOf(ties),
        implicitDefs,
        implicit != null && implicit.single() != null && !implicit.single().is("Other")
            ? implicit
            : null,
        pattern,
        def.find("usesCustomInserter") == BitValue.ONE ? 1 + CUSTOM_INSERTER_COST : 1,
        (int) def.integer("CodeSize"));
  }

  /** Rejects an instruction that leaves unset a field which every back end reads. */
  static void requireSetFields(Def def) {
    for (String field : ALWAYS_READ) {
      if (def.find(field) == UnsetValue.UNSET) {
        String message =
            "'%s' leaves %s unset, which no instruction may. Give it a value."
                .formatted(def.name(), field);
        Span let = def.ownLetOf(field);
        throw new Rejection(def, "bad-field", message, let == null ? def.span() : let);
      }
    }
  }

  private void readList(String field, String keyword) {
    DagValue list = def.dag(field);
    if (!(list.operator() instanceof Def head && head.isNamed(keyword))) {
      throw reject(field + " is written (" + keyword + " ...).", list.span());
    }
    for (int i = 0; i < list.size(); i++) {
      readOperand(list.argument(i), list.argumentName(i), list.argumentSpan(i));
    }
  }

  private void readOperand(Value written, @Nullable String name, Span span) {
    Value head = written instanceof DagValue parts ? parts.operator() : written;
    if (head instanceof Def marker && marker.isNamed("variable_ops")) {
      variadic = true;
      return;
    }
    OperandType type = head instanceof Def named ? catalog.operandType(named) : null;
    if (type == null) {
      throw reject("'" + head + "' is neither a register class nor an Operand.", span);
    }
    List<String> partNames =
        written instanceof DagValue parts ? readPartNames(parts, type) : List.of();
    operands.add(new Operand(freshName(name, span), type, width, span, partNames));
    width += type.width();
  }

  private List<String> readPartNames(DagValue names, OperandType type) {
    if (names.size() != type.parts().size() && (names.size() != 1 || !type.parts().isEmpty())) {
      String message = "'%s' has %d parts, but %d are named here.";
      throw reject(
          message.formatted(type.def().name(), type.parts().size(), names.size()), names.span());
    }
    List<String> read = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      if (names.argument(i) != UnsetValue.UNSET) {
        throw reject("A part of an operand is written as a bare $name.", names.argumentSpan(i));
      }
      read.add(freshName(names.argumentName(i), names.argumentSpan(i)));
      partPositions.put(read.get(i), width + i);
    }
    return List.copyOf(read);
  }

  private String freshName(@Nullable String name, Span span) {
    if (name == null || name.isEmpty()) {
      throw reject("This operand needs a $name.", span);
    }
    if (operandNamed(name) != null || partPositions.containsKey(name)) {
      throw reject("The instruction already has an operand $" + name + ".", span);
    }
    return name;
  }

  private @Nullable Operand operandNamed(String name) {
    for (Operand operand : operands) {
      if (operand.name().equals(name)) {
        return operand;
      }
    }
    return null;
  }

  private void readConstraint(String text, int outputWidth) {
    if (text.startsWith(EARLY_CLOBBER)) {
      constrain(position(text.substring(EARLY_CLOBBER.length()).strip()), text);
      return;
    }
    int equals = text.indexOf('=');
    boolean spaceAfter = catalog.release().has(PatternTrait.SPACED_TIES);
    if (!isBlankAt(text, equals - 1) || (spaceAfter && !isBlankAt(text, equals + 1))) {
      throw badConstraint("'" + text + "' is neither '$a = $b' nor '@earlyclobber $a'.");
    }
    int left = position(text.substring(0, equals).strip().split("[ \t]", -1)[0]);
    int right = position(text.substring(equals + 1).strip());
    Tie tie = new Tie(Math.min(left, right), Math.max(left, right));
    if (tie.output() >= outputWidth || tie.input() < outputWidth) {
      throw badConstraint("'" + text + "' must tie an output to an input.");
    }
    for (Tie earlier : ties) {
      if (earlier.output() == tie.output()) {
        throw badConstraint("'" + text + "' ties an output that is tied already.");
      }
    }
    constrain(tie.input(), text);
    ties.add(tie);
  }

  private static boolean isBlankAt(String text, int at) {
    return at >= 0 && at < text.length() && Character.isWhitespace(text.charAt(at));
  }

  private void constrain(int position, String text) {
    if (!constrained.add(position)) {
      throw badConstraint("'" + text + "' constrains an operand for the second time.");
    }
  }

  /** The machine operand that {@code $name} or {@code $name.part} stands for. */
  private int position(String reference) {
    int dot = reference.indexOf('.');
    String whole = dot < 0 ? reference : reference.substring(0, dot);
    String name = whole.startsWith("$") ? whole.substring(1) : "";
    Integer ofPart = partPositions.get(name);
    if (ofPart != null && dot < 0) {
      return ofPart;
    }
    Operand operand = operandNamed(name);
    if (operand == null) {
      List<String> known = operands.stream().map(each -> "$" + each.name()).toList();
      throw badConstraint("There is no operand '" + whole + "'." + Spelling.hint(whole, known));
    }
    if (dot < 0 && operand.type().width() == 1) {
      return operand.position();
    }
    List<OperandType.Part> parts = operand.type().parts();
    for (int i = 0; i < parts.size(); i++) {
      if (reference.equals(whole + "." + parts.get(i).name())) {
        return operand.position() + i;
      }
    }
    throw badConstraint("'" + reference + "' does not name one part of the operand " + whole + ".");
  }

  /** What else the list holds is for the pattern phase to report. */
  private List<DagValue> pattern() {
    if (!(def.find("Pattern") instanceof ListValue list) || list.size() == 0) {
      return List.of();
    }
    List<DagValue> trees = new ArrayList<>();
    for (Value element : list.elements()) {
      if (element instanceof DagValue tree) {
        if (Target.isDisabled(tree)) {
          return List.of();
        }
        trees.add(tree);
      }
    }
    return List.copyOf(trees);
  }

  /** Counts what the pattern sets, other than physical registers. */
  private static int countDestinations(List<DagValue> pattern) {
    int count = 0;
    for (DagValue tree : pattern) {
      if (tree.operator() instanceof Def head && head.isNamed("set")) {
        for (int i = 0; i < tree.size() - 1; i++) {
          Value destination = tree.argument(i);
          while (destination instanceof DagValue cast && cast.size() == 1) {
            destination = cast.argument(0);
          }
          count += destination instanceof Def register && register.isA("Register") ? 0 : 1;
        }
      }
    }
    return count;
  }

  private Rejection reject(String message, Span place) {
    return new Rejection(def, "bad-operand", message, place);
  }

  private Rejection badConstraint(String message) {
    String full = "Bad constraint on '" + def.name() + "'. " + message;
    return Rejection.ofField(def, "bad-constraint", full, "Constraints");
  }
}
