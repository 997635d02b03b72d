package dev.tdlens.compiler.eval.operator;

import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.problem.Problem;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.Sizes;
import dev.tdlens.compiler.eval.term.Types;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.RecordPrinter;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LanguageTrait;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The operators that look at records, names and types. */
final class RecordOperators {
  private RecordOperators() {}

  static @Nullable Value fold(Call.Site site, Value[] operands, Context context) {
    Value operand = operands[0];
    return switch (site.operator()) {
      case FIELD ->
          operand instanceof Def def ? field(site, def, (StringValue) operands[1], context) : null;
      case CAST -> cast(site, operand, context);
      case ISA -> isA(operand, site.typeArgument(), context);
      case EXISTS -> operand instanceof StringValue name ? exists(site, name, context) : null;
      case INSTANCES ->
          operand instanceof StringValue regex ? instances(site, regex, context) : null;
      case INITIALIZED -> operand.pending == 0 ? truth(operand != UnsetValue.UNSET) : null;
      case REPR -> operand.pending == 0 ? represent(operand, context) : null;
      default -> throw new IllegalArgumentException(site.operator().name());
    };
  }

  private static IntValue truth(boolean holds) {
    return IntValue.of(holds ? 1 : 0);
  }

  private static @Nullable Value field(Call.Site site, Def def, StringValue name, Context context) {
    if (context.subject() != null && context.subject().self() == def) {
      throw context.refuse(
          site,
          "A record cannot read its own field through its name; write just " + name.value() + ".");
    }
    Value value = def.find(name.value());
    return value != null && (value.pending == 0 || value == FailedValue.FAILED) ? value : null;
  }

  private static @Nullable Value cast(Call.Site site, Value operand, Context context) {
    if (site.type() == Type.STRING) {
      if (operand instanceof Def def) {
        return StringValue.of(context.world().nameOf(def));
      }
      IntValue number = Conversions.toInt(operand);
      if (number != null) {
        return StringValue.of(Long.toString(number.value()));
      }
    } else if (site.type() instanceof Type.RecordOf && operand instanceof StringValue name) {
      return lookUp(site, name.value(), context);
    }
    return Conversions.convert(operand, site.type(), context.world());
  }

  private static @Nullable Value lookUp(Call.Site site, String name, Context context) {
    Def def = find(name, context);
    if (def == null) {
      if (!context.isLast()) {
        return null;
      }
      throw context.failure(
          site.span(),
          Codes.UNKNOWN_NAME,
          "There is no def named '" + name + "' to cast to " + site.type() + ".",
          new Problem.Missing(Problem.Namespace.VALUE, name, List.of()));
    }
    if (!Types.isA(def.layout(), site.type(), context.world())) {
      String message = "Cannot cast " + Failure.describe(def) + " to " + site.type() + ".";
      throw context.failure(site.span(), Codes.TYPE_MISMATCH, message, null);
    }
    return def;
  }

  /** The def of a name, which in a record's last resolution may be that record. */
  private static @Nullable Def find(String name, Context context) {
    Def def = context.world().findDef(name);
    Def self = context.isLast() && context.subject() != null ? context.subject().self() : null;
    if (def != null || self == null) {
      return def;
    }
    // Spelling an anonymous def's name is a read, so it is done only when it may match.
    boolean mayMatch = !self.isAnonymous() || name.startsWith(Records.ANONYMOUS_PREFIX);
    return mayMatch && context.world().nameOf(self).equals(name) ? self : null;
  }

  private static @Nullable Value exists(Call.Site site, StringValue name, Context context) {
    Def def = find(name.value(), context);
    if (def == null) {
      return context.isLast() ? truth(false) : null;
    }
    return truth(Types.isA(def.layout(), site.typeArgument(), context.world()));
  }

  private static @Nullable Value instances(Call.Site site, StringValue regex, Context context) {
    if (context.subject() != null && !context.isLast()) {
      return null;
    }
    Predicate<String> pattern = NamePattern.compile(regex, site, context);
    List<Def> defs = context.world().instancesOf(site.typeArgument().toString(), pattern);
    Value[] elements = defs.toArray(Sizes.newList(defs.size(), context));
    return new ListValue((Type.ListOf) site.type(), elements);
  }

  private static @Nullable Value isA(Value operand, Type wanted, Context context) {
    if (operand instanceof Def def) {
      return truth(Types.isA(def.layout(), wanted, context.world()));
    }
    Type type = operand.type();
    if (type == null) {
      return null;
    }
    if (Types.converts(type, wanted, context.world())) {
      return truth(true);
    }
    boolean mayTurnOut =
        wanted instanceof Type.RecordOf
            && (Types.converts(wanted, type, context.world())
                || (operand.pending != 0 && context.has(LanguageTrait.PATIENT_ISA)));
    return mayTurnOut ? null : truth(false);
  }

  private static Value represent(Value operand, Context context) {
    RecordPrinter printer = new RecordPrinter(context.world(), context.world().release());
    StringBuilder text = new StringBuilder();
    if (operand instanceof Def def) {
      printer.appendRecord(text, def);
    } else {
      operand.appendTo(text, printer);
    }
    Sizes.newString(text.length(), context);
    return StringValue.of(text.toString());
  }
}
