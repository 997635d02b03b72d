package dev.tdlens.server.lsp.navigation;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.StringValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Translates between defs and the names that the generated code gives them, or takes from them. */
record CppNames(Records records) {
  private static final String CLASS_SUFFIX = "RegClass(ID)?$";

  /** For each of LLVM's classes, the fields that hold the name of a C++ function. */
  private static final Map<String, List<String>> FUNCTIONS =
      Map.of(
          "ComplexPattern", List.of("SelectFunc"),
          "DAGOperand", List.of("EncoderMethod", "DecoderMethod", "PrintMethod"),
          "AsmOperandClass",
              List.of("PredicateMethod", "RenderMethod", "ParserMethod", "DefaultMethod"),
          "InstructionEncoding", List.of("DecoderMethod", "PostEncoderMethod", "AsmMatchConverter"),
          "GIComplexOperandMatcher", List.of("MatcherFn"),
          "GICustomOperandRenderer", List.of("RendererFn"),
          "CCCustom", List.of("FuncName"));

  /** How C++ refers to a def. */
  List<CppWord> of(Def def) {
    if (def.isA("SDNode") || def.isA("ComplexPattern")) {
      return field(def, def.isA("SDNode") ? "Opcode" : "SelectFunc").stream().toList();
    }
    Optional<CppWord> namespace =
        def.isA("SubtargetFeature") || def.isA("SubRegIndex")
            ? records.derivedFrom("Target").stream()
                .findFirst()
                .map(target -> new CppWord("", target.name()))
            : field(def, "Namespace");
    List<String> suffixes =
        def.isA("RegisterClass") ? List.of("RegClass", "RegClassID") : List.of("");
    return Stream.concat(field(def, "Namespace").stream(), namespace.stream())
        .distinct()
        .flatMap(
            owner ->
                suffixes.stream().map(suffix -> new CppWord(owner.name(), def.name() + suffix)))
        .toList();
  }

  /** The defs that a qualified name of the generated code stands for. */
  List<Def> defsNamed(CppWord word) {
    return Stream.concat(
            Stream.of(word.name(), word.name().replaceFirst(CLASS_SUFFIX, ""))
                .distinct()
                .map(records::find)
                .filter(Objects::nonNull),
            records.derivedFrom("SDNode").stream())
        .filter(def -> !word.qualifier().isEmpty() && of(def).contains(word))
        .distinct()
        .toList();
  }

  /** Whether some def names a C++ function in one of its fields. */
  boolean isCalled(String function) {
    return FUNCTIONS.entrySet().stream()
        .anyMatch(
            kind ->
                records.derivedFrom(kind.getKey()).stream()
                    .anyMatch(
                        def ->
                            kind.getValue().stream()
                                .anyMatch(field -> names(def, field, function))));
  }

  private static boolean names(Def def, String field, String function) {
    return def.find(field) instanceof StringValue text
        && text.value().contains(function)
        && CppWord.leading(text.value()).filter(word -> word.name().equals(function)).isPresent();
  }

  private static Optional<CppWord> field(Def def, String field) {
    return def.find(field) instanceof StringValue text
        ? CppWord.leading(text.value())
        : Optional.empty();
  }
}
