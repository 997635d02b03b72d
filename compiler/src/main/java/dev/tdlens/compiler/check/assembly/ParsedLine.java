package dev.tdlens.compiler.check.assembly;

import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.assembly.AsmText;
import dev.tdlens.compiler.machine.assembly.Assembly;
import dev.tdlens.compiler.machine.assembly.Dialect;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The demands that the assembler makes of the text of instructions and of aliases alike. */
final class ParsedLine {
  private ParsedLine() {}

  /**
   * The operands that a def's asm string names in a dialect, with repeats. Empty if the string is
   * of no use to the assembler, which has then been noted.
   *
   * @param known the names that are operands, even if a register is spelt the same
   * @param escape what to do with a def that the assembler should not read
   */
  static Optional<List<String>> operandsOf(
      Def def,
      Assembly.Parser parser,
      Dialect dialect,
      List<String> known,
      String escape,
      AsmFaults faults,
      RuleContext backend) {
    String subject = def.isA("Instruction") ? "'" + def.name() + "'" : "this alias";
    AsmText line = AsmText.of(def.string("AsmString"), dialect.variant());
    List<Dialect.Token> tokens = dialect.tokensOf(line);
    String piece = "";
    String flaw = null;
    if (tokens.isEmpty()) {
      flaw =
          dialect.name().isEmpty()
              ? "is empty"
              : "is empty in the variant '" + dialect.name() + "'";
    } else if (parser.def().has("HasMnemonicFirst") && tokens.get(0).text().startsWith("$")) {
      piece = tokens.get(0).text();
      flaw = "starts with " + piece + " where a mnemonic must stand";
    } else if (line.text().indexOf('\n') >= 0) {
      flaw = "has more than one line";
    } else if (!dialect.comment().isEmpty() && line.text().contains(dialect.comment())) {
      piece = dialect.comment();
      flaw = "holds '" + piece + "', which starts a comment";
    }
    List<String> names = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (int i = 0; flaw == null && i < tokens.size(); i++) {
      Dialect.Token token = tokens.get(i);
      String name = token.operand();
      if (token.text().startsWith("$") && token.text().contains(":")) {
        piece = token.text();
        flaw = "has a modifier in " + piece;
      } else if (token.text().startsWith("$") && !seen.add(token.text()) && dropsRepeats(def)) {
        return Optional.empty();
      } else if (name != null && (known.contains(name) || !isRegister(token, dialect, backend))) {
        names.add(name);
      }
    }
    if (flaw != null) {
      String message = "The assembler cannot match %s, because its asm string %s. %s";
      faults.add(piece, message.formatted(subject, flaw, escape), BackEnd.ASM_MATCHER);
      return Optional.empty();
    }
    return Optional.of(names);
  }

  /** An instruction that names an operand twice is left out of the assembler without an error. */
  private static boolean dropsRepeats(Def def) {
    return def.isA("Instruction") && def.text("AsmMatchConverter").isEmpty();
  }

  private static boolean isRegister(Dialect.Token token, Dialect dialect, RuleContext backend) {
    String prefix = dialect.registerPrefix();
    String text = prefix.isEmpty() ? token.text().toLowerCase(Locale.ROOT) : token.text();
    return text.startsWith(prefix)
        && backend.ask(AssemblyQuestions.REGISTER_NAMES).contains(text.substring(prefix.length()));
  }

  /**
   * Notes a name that the assembler finds no operand for. It may have run into the text after it.
   */
  static void addStranger(
      String name, List<String> known, Span operands, String message, AsmFaults faults) {
    String start = name.split("\\W", 2)[0];
    if (known.contains(start)) {
      String advice =
          "The assembler reads '$%s' as one name, since nothing there ends a token. Write '${%s}%s'.";
      faults.add(
          "$" + name,
          advice.formatted(name, start, name.substring(start.length())),
          BackEnd.ASM_MATCHER);
    } else {
      // The printer stops at the start of such a name too, and that is the same fault.
      String stranger = start.isEmpty() || name.contains(".") ? name : start;
      faults.addStranger(
          stranger, known, operands, message.formatted(stranger), BackEnd.ASM_MATCHER);
    }
  }

  /** Why the assembler cannot parse an operand of some type, if it cannot. */
  static Optional<String> flawOfType(Def type) {
    if (type.isA("Operand")) {
      return type.find("ParserMatchClass") == UnsetValue.UNSET
          ? Optional.of("'" + type.name() + "' has no ParserMatchClass")
          : Optional.empty();
    }
    return OperandType.registerClassOf(type) != null
        ? Optional.empty()
        : Optional.of("'" + type.name() + "' is neither a register class nor an Operand");
  }
}
