package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.isel.global.mir.GenericMatch;
import dev.tdlens.compiler.isel.global.mir.GenericTest;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.ImportTrait;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Goes through one entry's result, and finds what GlobalISel could not build. */
final class ResultImport {
  /** The named nodes that become an operand as they are. */
  private static final Set<String> COPIED = Set.of("bb", "timm", "tframeindex");

  private final Importer importer;
  private final ValueClasses classes;
  private final PatternSet patterns;
  private final SourceImport source;
  private final List<Skip> skips;
  private final List<ImportFault> faults;

  ResultImport(
      Importer importer,
      PatternSet patterns,
      SourceImport source,
      List<Skip> skips,
      List<ImportFault> faults) {
    this.importer = importer;
    classes = importer.classes();
    this.patterns = patterns;
    this.source = source;
    this.skips = skips;
    this.faults = faults;
  }

  /** Gives the register classes of the values that replace those of the source. */
  List<RegisterClass> root(PatternEntry entry, GenericMatch match) {
    PatternNode node = entry.result();
    RegisterClass copied = classes.ofLeaf(node);
    if (copied != null) {
      needOperand(node);
      return List.of(copied);
    }
    if (!(node.symbol() instanceof Instruction instruction)) {
      throw new Skip.Stop(SkipReason.RESULT_WITHOUT_INSTRUCTION, node, node);
    }
    int defined = instruction.outputCount() + instruction.implicitDefs().size();
    if (defined < match.results() && (defined > 0 || !match.has(GenericTest.Kind.NO_USE))) {
      throw new Skip.Stop(SkipReason.TOO_FEW_RESULTS, node, instruction.name());
    }
    List<RegisterClass> results = new ArrayList<>();
    while (results.size() < Math.min(instruction.outputCount(), match.results())) {
      results.add(classes.ofOutput(node, instruction, results.size()));
    }
    build(node, instruction, results.size());
    if (!entry.implicitResults().isEmpty()) {
      String register = entry.implicitResults().get(0).name();
      throw new Skip.Stop(SkipReason.SETS_REGISTER, entry.source(), register);
    }
    return results;
  }

  private void nested(PatternNode node) {
    if (!(node.symbol() instanceof Instruction instruction)) {
      throw new Skip.Stop(SkipReason.UNRENDERABLE_OPERAND, node, node);
    } else if (instruction.outputCount() == 0 || node.typeCount() == 0) {
      throw new Skip.Stop(SkipReason.NO_OUTPUT, node, instruction.name());
    }
    LowLevelTypes.require(node, 0);
    build(node, instruction, 1);
  }

  private void build(PatternNode node, Instruction instruction, int usedOutputs) {
    for (int i = usedOutputs; i < instruction.outputCount(); i++) {
      discard(node, instruction.operands().get(i).type(), i);
    }
    switch (instruction.name()) {
      case "EXTRACT_SUBREG" -> extracted(node);
      case "REG_SEQUENCE" -> {
        for (int i = 1; i < node.childCount(); i += 2) {
          operand(node.child(i));
        }
      }
      case "COPY_TO_REGCLASS" -> operand(node.child(0));
      default -> inputs(node, instruction);
    }
    classes.constrain(node, instruction);
    if (node.is("REG_SEQUENCE") && !classes.fitsSequence(node)) {
      String whole = Importer.nameOf(node.child(0));
      if (importer.has(ImportTrait.CHECKED_SEQUENCES)) {
        throw new Skip.Stop(SkipReason.NO_SUCH_PARTS, node, whole);
      }
      String message =
          "The registers of '%s' do not have each part that this REG_SEQUENCE fills. Use a class that has them.";
      faults.add(new ImportFault(message.formatted(whole), node.span(), true));
    }
  }

  /** An output that nothing uses goes to its default register, or else to a new one. */
  private void discard(PatternNode node, OperandType output, int index) {
    if (output.def().isA("OptionalDefOperand")) {
      if (!importer.has(ImportTrait.LENIENT_RESULTS)) {
        throw new Skip.Stop(SkipReason.UNUSED_OPTIONAL_OUTPUT, node, Importer.nameOf(node));
      }
      for (PatternNode value : patterns.defaultsOf(output)) {
        if (!value.is(Atom.Kind.REGISTER) && !value.is(Atom.Kind.ZERO_REGISTER)) {
          throw new Skip.Stop(SkipReason.UNRENDERABLE_OPERAND, node, value);
        }
      }
    } else if (index < node.typeCount()) {
      LowLevelTypes.require(node, index);
    }
  }

  private void extracted(PatternNode node) {
    PatternNode whole = node.child(0);
    if (!whole.isLeaf()) {
      nested(whole);
    } else if (classes.onlySomeHave(classes.of(whole), node.child(1))) {
      throw new Skip.Stop(SkipReason.PART_OF_SOME, whole, Importer.nameOf(whole));
    } else if (whole.name() == null || !source.bindsPart(whole.name())) {
      needOperand(whole);
    }
  }

  /** Unlike SelectionDAG, GlobalISel gives a compound operand one child, whatever its width. */
  private void inputs(PatternNode node, Instruction instruction) {
    List<Instruction.Operand> operands = instruction.operands();
    int optionalFrom = operands.size();
    while (optionalFrom > 0 && operands.get(optionalFrom - 1).type().hasDefault()) {
      optionalFrom--;
    }
    int child = 0;
    for (int i = instruction.outputCount(); i < operands.size(); i++) {
      OperandType type = operands.get(i).type();
      if (type.hasDefault() && (i < optionalFrom || child >= node.childCount())) {
        defaults(node, type);
      } else if (child++ < node.childCount()) {
        operand(node.child(child - 1));
      }
    }
    if (child != node.childCount()) {
      throw new Skip.Stop(SkipReason.OPERAND_COUNT, node, instruction.name());
    }
  }

  /** A default is written with the operand, so an obstacle in it is shown at the instruction. */
  private void defaults(PatternNode user, OperandType type) {
    try {
      patterns.defaultsOf(type).forEach(this::operand);
    } catch (Skip.Stop stop) {
      throw new Skip.Stop(stop.skip.reason(), user, stop.skip.subject());
    }
  }

  private void operand(PatternNode node) {
    if (!importer.has(ImportTrait.LENIENT_RESULTS)) {
      requireTypedLeaf(node);
    }
    if (node.name() != null) {
      named(node, node.name());
    } else if (node.symbol() instanceof Transform transform) {
      transformed(node, transform.def());
    } else if (node.is(Atom.Kind.UNDEF_TIED_INPUT)) {
      if (node.typeCount() > 0 && node.typeSet(0).single() != null) {
        LowLevelTypes.require(node, 0);
      }
    } else if (!(node.symbol() instanceof Symbol.Literal
        || node.is(Atom.Kind.REGISTER)
        || node.is(Atom.Kind.ZERO_REGISTER)
        || node.is(Atom.Kind.SUB_REGISTER_INDEX))) {
      nested(node);
    }
  }

  private void requireTypedLeaf(PatternNode node) {
    if (!node.isLeaf() || (node.name() != null && source.bindsPart(node.name()))) {
      return;
    } else if (node.symbol() == Symbol.Wildcard.ANY) {
      if (!importer.has(ImportTrait.BARE_NAMES_OF_ROOT) || !source.bindsAtRoot(node.name())) {
        throw new Skip.Stop(SkipReason.BARE_NAME, node, node);
      }
    } else if (node.def() != null && node.typeCount() == 1 && node.typeSet(0).single() != null) {
      LowLevelTypes.require(node, 0);
    }
  }

  private void named(PatternNode node, String name) {
    if (source.bindsPart(name)) {
      return;
    }
    Def def = node.def();
    if (node.is("imm") || node.is("fpimm")) {
      needInstruction(node, "passes $" + name + " as " + Importer.nameOf(node));
    } else if (node.isLeaf() && node.symbol() instanceof ComplexPattern complex) {
      if (importer.equivalents().of(complex.def()) == null) {
        skips.add(Skip.forWantOf(SkipReason.NO_COMPLEX_EQUIVALENT, node, complex.def()));
      }
      needOperand(node);
    } else if ((!node.isLeaf() && def != null && COPIED.contains(def.name()))
        || node.is(Atom.Kind.VALUE_TYPE)
        || classes.ofAnyMode(def) != null) {
      needOperand(node);
    } else if (node.symbol() != Symbol.Wildcard.ANY || !source.bindsOperand(name)) {
      throw new Skip.Stop(SkipReason.UNRENDERABLE_OPERAND, node, node);
    }
  }

  private void transformed(PatternNode node, Def transform) {
    Def renderer = importer.equivalents().of(transform);
    if (renderer == null) {
      skips.add(Skip.forWantOf(SkipReason.NO_RENDERER, node, transform));
    } else if (!renderer.isSet("RendererFn")) {
      String message =
          "The GISDNodeXFormEquiv of '%s' names no function. Derive it from"
              + " GICustomOperandRenderer too.";
      faults.add(new ImportFault(message.formatted(transform.label()), node.span(), true));
    }
    if (node.childCount() == 0) {
      return;
    }
    if (takesOperand(transform)) {
      needOperand(node.child(0));
    } else if (node.child(0).name() == null) {
      String message =
          "If GlobalISel selects this pattern, the renderer of '%s' is given another instruction in place of '%s', since that is no node that the source names. Pass the finished value, or write one transform that takes the named node.";
      faults.add(
          new ImportFault(message.formatted(transform.label(), node.child(0)), node.span(), false));
    } else {
      needInstruction(
          node.child(0),
          "applies '" + transform.label() + "', a transform of " + transform.def("Opcode").label());
    }
  }

  /** Whether a transform's renderer is given an operand, and not the instruction of a constant. */
  static boolean takesOperand(Def transform) {
    return transform.def("Opcode").isNamed("timm");
  }

  private void needOperand(PatternNode node) {
    if (node.name() == null || !source.bindsOperand(node.name())) {
      String message =
          "GlobalISel needs '%s' to be an operand that the source names, and it is not. Name such"
              + " an operand, or set GISelShouldIgnore.";
      faults.add(new ImportFault(message.formatted(node), node.span(), true));
    }
  }

  private void needInstruction(PatternNode node, String use) {
    if (node.name() == null || !source.bindsInstruction(node.name())) {
      String message =
          "The result %s, so GlobalISel needs '%s' to be a node that the source names, such as"
              + " imm:$x, and it is not. Use the same kind on both sides, or set GISelShouldIgnore.";
      faults.add(new ImportFault(message.formatted(use, node), node.span(), true));
    }
  }
}
