package dev.tdlens.compiler.check.global;

import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.global.GlobalQuestions;
import dev.tdlens.compiler.isel.global.LowLevelTypes;
import dev.tdlens.compiler.isel.global.Skip;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Writes the declaration that a skipped pattern lacks, at the end of GlobalISel's root. */
final class Skeletons {
  /** LLVM has {@code type0} to {@code type5}. */
  private static final int TYPE_VARIABLES = 6;

  /** Where text is added to a file, what must precede it, and how its lines end. */
  private record Ending(Span place, String lead, String lineBreak) {}

  /** What the values that share a type variable have in common. */
  private record Variable(ValueType type, boolean pointer) {}

  private static final Question<Ending> ENDING =
      RuleContext.question("end of GlobalISel's root", Skeletons::ending);

  private static final Question<String> NAMESPACE =
      RuleContext.question(
          "namespace of the instructions",
          backend ->
              backend.defsOf("Instruction").stream()
                  .map(instruction -> instruction.string("Namespace"))
                  .filter(name -> !name.equals("TargetOpcode"))
                  .findFirst()
                  .orElse(""));

  private Skeletons() {}

  static Optional<Diagnostic.Fix> of(Skip skip, RuleContext backend) {
    Def subject = skip.lacking();
    if (subject == null || !subject.hasOwnName()) {
      return Optional.empty();
    }
    String name = subject.name();
    return switch (skip.reason()) {
      case NO_NODE_EQUIVALENT ->
          instruction(skip.node(), backend)
              .map(text -> fix("Declare a generic instruction for '" + name + "'", text, backend));
      case NO_COMPLEX_EQUIVALENT -> {
        String function = subject.string("SelectFunc");
        String type =
            skip.node().typeCount() > 0 && skip.node().type(0).bits() == 32 ? "s32" : "s64";
        String text =
            "def gi_%s : GIComplexOperandMatcher<%s, \"%s\">,\n    GIComplexPatternEquiv<%s>;\n"
                .formatted(name, type, function, name);
        yield Optional.of(fix(forWriting("a matcher", name, function), text, backend));
      }
      case NO_RENDERER -> {
        String function =
            "render" + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
        String text =
            "def gi_%s : GICustomOperandRenderer<\"%s\">,\n    GISDNodeXFormEquiv<%s>;\n"
                .formatted(name, function, name);
        yield Optional.of(fix(forWriting("a renderer", name, function), text, backend));
      }
      default -> Optional.empty();
    };
  }

  private static String forWriting(String what, String subject, String function) {
    return "Declare %s for '%s' (the instruction selector then needs %s)"
        .formatted(what, subject, function);
  }

  private static Diagnostic.Fix fix(String title, String text, RuleContext backend) {
    Ending end = backend.ask(ENDING);
    String added = (end.lead + text).replace("\n", end.lineBreak);
    return new Diagnostic.Fix(title, false, List.of(new Diagnostic.Edit(end.place, added)));
  }

  private static Ending ending(RuleContext backend) {
    SourceFile file =
        backend
            .ask(GlobalQuestions.WIDER_ROOT)
            .map(GlobalQuestions.WiderRoot::file)
            .orElseGet(() -> backend.program().root().file());
    String text = file.text();
    return new Ending(
        new Span(Anchor.startOf(file.path()), text.length(), text.length()),
        text.endsWith("\n") ? "\n" : "\n\n",
        file.lineEnding());
  }

  /** An instruction in the shape of one use of a node; none if GlobalISel has no such shape. */
  private static Optional<String> instruction(PatternNode use, RuleContext backend) {
    SdNode node = (SdNode) use.symbol();
    String namespace = backend.ask(NAMESPACE);
    String name = ("G_" + namespace + "_" + node.name()).toUpperCase(Locale.ROOT);
    List<Variable> types = new ArrayList<>();
    List<String> operands = new ArrayList<>();
    for (int i = 0; i < use.typeCount(); i++) {
      operands.add(register(use.type(i), isPointer(node, i), types) + ":$dst" + i);
    }
    for (int i = 0; i < use.childCount(); i++) {
      PatternNode input = use.child(i);
      String kind;
      if (input.is("timm")) {
        kind = "untyped_imm_0";
      } else if (input.is("bb") || (input.is(Atom.Kind.VALUE_TYPE) && input.name() == null)) {
        kind = "unknown";
      } else {
        kind = register(input.type(0), isPointer(node, use.typeCount() + i), types);
      }
      operands.add(kind + ":$src" + i);
    }
    if ((use.childCount() == 0 && use.typeCount() > 0)
        || types.size() > TYPE_VARIABLES
        || !types.stream().allMatch(each -> each.pointer || LowLevelTypes.exists(each.type))
        || backend.find("Instruction", name) != null) {
      return Optional.empty();
    }
    boolean loads = node.has(NodeProperty.MAY_LOAD);
    boolean stores = node.has(NodeProperty.MAY_STORE);
    boolean effects =
        node.has(NodeProperty.SIDE_EFFECT)
            || (node.has(NodeProperty.HAS_CHAIN) && !loads && !stores);
    return Optional.of(
        """
        def %s : GenericInstruction {
          let Namespace = "%s";
          let OutOperandList = %s;
          let InOperandList = %s;
          let hasSideEffects = %s;
          let mayLoad = %s;
          let mayStore = %s;
        }
        def : GINodeEquiv<%1$s, %s>;
        """
            .formatted(
                name,
                namespace,
                list("outs", operands.subList(0, use.typeCount())),
                list("ins", operands.subList(use.typeCount(), operands.size())),
                effects,
                loads,
                stores,
                node.name()));
  }

  private static String list(String head, List<String> operands) {
    return "(" + (head + " " + String.join(", ", operands)).strip() + ")";
  }

  private static String register(ValueType type, boolean pointer, List<Variable> variables) {
    Variable variable = new Variable(type, pointer || type.isPointer());
    if (!variables.contains(variable)) {
      variables.add(variable);
    }
    return (variable.pointer ? "ptype" : "type") + variables.indexOf(variable);
  }

  private static boolean isPointer(SdNode node, int value) {
    return node.def().def("TypeProfile").defs("Constraints").stream()
        .anyMatch(rule -> rule.isA("SDTCisPtrTy") && rule.integer("OperandNum") == value);
  }
}
