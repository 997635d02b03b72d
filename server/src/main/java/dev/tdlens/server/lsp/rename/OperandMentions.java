package dev.tdlens.server.lsp.rename;

import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds an operand's name in text and in records. LLVM's back ends pair by name the {@code $names}
 * of a record's dags, those in its strings (the assembly text, constraints, a variable-length
 * encoding) and the bits fields of an instruction.
 */
final class OperandMentions {
  /** An assembly string spells a dollar sign of its own in either of the first two ways. */
  private static final Pattern IN_STRING = Pattern.compile("\\$\\$|\\\\\\$|\\$\\{?(\\w+)");

  /** A field of a def that is the operand's namesake, or whose value names it. */
  record Mention(Def def, String field) {}

  private OperandMentions() {}

  /** The places of the name, without the dollar sign, in a file's dags, strings and code. */
  static List<Location> inText(Tokens tokens, String name) {
    List<Location> places = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      int kind = tokens.kind(i);
      if ((kind == TableGenParser.VARIABLE
              || kind == TableGenParser.STRING_LITERAL
              || kind == TableGenParser.CODE_BLOCK)
          && tokens.word(i).contains(name)) {
        IN_STRING
            .matcher(tokens.file().text())
            .region(tokens.start(i), tokens.end(i))
            .results()
            .filter(found -> name.equals(found.group(1)))
            .forEach(
                found -> places.add(new Location(tokens.file(), found.start(1), found.end(1))));
      }
    }
    return places;
  }

  /** The defs that share a def's operands: itself, and the encodings kept apart from it. */
  static List<Def> sharingOperands(Def def) {
    List<Def> defs = new ArrayList<>(List.of(def));
    if (def.find("EncodingInfos") instanceof Def modes
        && modes.find("Objects") instanceof ListValue encodings) {
      encodings.elements().stream().filter(Def.class::isInstance).forEach(e -> defs.add((Def) e));
    }
    if (def.isA("AdditionalEncoding") && def.find("AliasOf") instanceof Def instruction) {
      defs.add(instruction);
    }
    return defs;
  }

  static boolean isEncoding(Def def) {
    return def.isA("Instruction") || def.isA("InstructionEncoding");
  }

  static boolean holdsBits(@Nullable Type type) {
    return type instanceof Type.Bits || Type.BIT.equals(type);
  }

  /** Every mention among some defs, fields of that name included. */
  static List<Mention> in(List<Def> defs, String name) {
    List<Mention> mentions = inValues(defs, name, unused -> {});
    for (Def def : defs) {
      int slot = def.layout().slotOf(name);
      if (slot >= 0 && isEncoding(def) && holdsBits(def.layout().fields().get(slot).type())) {
        mentions.add(new Mention(def, name));
      }
    }
    return mentions;
  }

  /** The mentions in dags and strings; {@code written} hears where each in a dag was written. */
  static List<Mention> inValues(List<Def> defs, String name, Consumer<Span> written) {
    List<Mention> mentions = new ArrayList<>();
    for (Def def : defs) {
      FieldParts.forEach(
          def,
          (field, part) -> {
            if (part instanceof DagValue dag) {
              for (int i = -1; i < dag.size(); i++) {
                if (name.equals(i < 0 ? dag.name() : dag.argumentName(i))) {
                  mentions.add(new Mention(def, field));
                  written.accept(i < 0 ? dag.span() : dag.argumentSpan(i));
                }
              }
            } else if (part instanceof StringValue text && text.value().contains(name)) {
              IN_STRING
                  .matcher(text.value())
                  .results()
                  .filter(found -> name.equals(found.group(1)))
                  .forEach(found -> mentions.add(new Mention(def, field)));
            }
          });
    }
    return mentions;
  }
}
