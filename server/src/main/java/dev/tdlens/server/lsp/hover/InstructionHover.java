package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.assembly.AsmText;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.machine.encoding.EncodingStyle;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.render.EncodingDiagram;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.protocol.Markup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes an instruction as its manual would: syntax, bits, size, features and flags. */
record InstructionHover(Card card) {
  private static final String FLAG_OF_LLVM = "isPseudo";

  void write(Def def) {
    PatternSet patterns = card.snapshot().patterns().orElse(null);
    if (patterns == null || !(patterns.target().symbol(def) instanceof Instruction instruction)) {
      return;
    }
    Markup out = card.in(Card.Section.INSTRUCTION);
    out.code("text", syntaxOf(def, patterns.target()));
    encodings(instruction, patterns.target(), out);
    List<Markup.Phrase> lines = new ArrayList<>();
    if (def.find("Size") instanceof IntValue size && size.value() > 0) {
      lines.add(titled("Size").text(size.value() + (size.value() == 1 ? " byte" : " bytes")));
    }
    List<String> features =
        def.defsIn("Predicates").stream().map(InstructionHover::feature).toList();
    if (!features.isEmpty()) {
      lines.add(titled("Requires").text(String.join(", ", features)));
    }
    for (String field : List.of("Defs", "Uses")) {
      List<String> registers = def.defsIn(field).stream().map(Def::name).toList();
      if (!registers.isEmpty()) {
        lines.add(titled(field).text(Excerpts.shorten(String.join(", ", registers))));
      }
    }
    flags(def, patterns.flagsOf(instruction), lines);
    out.lines(lines);
  }

  private Markup.Phrase titled(String title) {
    return card.phrase().bold(title).text(" ");
  }

  /** One line for each way in which the target's printers spell it. */
  private static String syntaxOf(Def def, Target target) {
    return target.def().defsIn("AssemblyWriters").stream()
        .map(writer -> writer.find("Variant") instanceof IntValue number ? number.value() : 0)
        .map(variant -> AsmText.of(def.text("AsmString"), variant.intValue()).text())
        .map(text -> text.replace('\t', ' ').strip())
        .distinct()
        .collect(Collectors.joining("\n"));
  }

  private void encodings(Instruction instruction, Target target, Markup out) {
    if (!EncodingStyle.isReal(instruction.def())) {
      return;
    }
    EncodingStyle style = EncodingStyle.of(target.def(), List.of());
    for (Encoding encoding : style.encodingsOf(instruction)) {
      if (!encoding.isBlank()) {
        out.text(encoding.mode() == null ? "" : "In " + encoding.mode().name() + ":");
        out.code("text", EncodingDiagram.of(encoding, style));
      }
    }
  }

  /** A predicate's name, and the {@code -mattr} features that the assembler tests for it. */
  private static String feature(Def predicate) {
    return predicate.find("AssemblerCondDag") instanceof DagValue condition
        ? predicate.label() + " (" + condition(condition, false) + ")"
        : predicate.label();
  }

  private static String condition(Value value, boolean nested) {
    if (!(value instanceof DagValue dag)) {
      return value instanceof Def feature ? feature.text("Name") : value.toString();
    }
    String operator = dag.operator().toString();
    String terms =
        Stream.of(dag.arguments())
            .map(term -> condition(term, true))
            .collect(Collectors.joining(operator.equals("any_of") ? " or " : " and "));
    return operator.equals("not")
        ? "not " + terms
        : nested && dag.size() > 1 ? "(" + terms + ")" : terms;
  }

  private void flags(Def def, InstructionFlags flags, List<Markup.Phrase> lines) {
    List<String> stated =
        def.layout().fields().stream()
            .map(Layout.Field::name)
            .filter(field -> def.has(field) && isStatedFlag(field, def))
            .toList();
    if (!stated.isEmpty()) {
      lines.add(titled("Flags").text(String.join(", ", stated)));
    }
    Map<String, Boolean> effects = new LinkedHashMap<>();
    effects.put("mayLoad", flags.mayLoad());
    effects.put("mayStore", flags.mayStore());
    effects.put("hasSideEffects", flags.hasSideEffects());
    effects.entrySet().removeIf(effect -> !effect.getValue() || def.isSet(effect.getKey()));
    if (!effects.isEmpty()) {
      Markup.Phrase line = titled("Inferred").text(String.join(", ", effects.keySet()));
      Def pattern = flags.inferredFrom();
      lines.add(
          pattern == null
              ? line.text(", since no pattern tells otherwise")
              : pattern == def
                  ? line.text(", from its own pattern")
                  : card.place(line.text(", from a pattern"), " at ", pattern.span()));
    }
  }

  /** Whether a bit is one of LLVM's, unlike those that a backend adds, and a {@code let} set it. */
  private static boolean isStatedFlag(String field, Def def) {
    List<History.Write> writes = def.writesTo(field);
    return writes.size() > 1
        && def.writesTo(FLAG_OF_LLVM).stream()
            .limit(1)
            .anyMatch(known -> known.span().anchor().equals(writes.get(0).span().anchor()));
  }
}
