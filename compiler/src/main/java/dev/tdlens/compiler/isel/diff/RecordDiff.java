package dev.tdlens.compiler.isel.diff;

import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.StableNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Compares the named records of two versions, field by field. */
final class RecordDiff {
  private static final Pattern NUMBERED = Pattern.compile(Records.ANONYMOUS_PREFIX + "\\d+");

  private final PatternSet patterns;
  private final StableNames names = new StableNames();

  private RecordDiff(PatternSet patterns) {
    this.patterns = patterns;
  }

  /** An anonymous def shows only in the fields that hold it. */
  static List<Alteration> between(PatternSet before, PatternSet after, Predicate<Def> wanted) {
    RecordDiff old = new RecordDiff(before);
    RecordDiff now = new RecordDiff(after);
    // Only the records that differ are kept as text, since there may be hundreds of thousands.
    Map<String, Def> earlier = new HashMap<>();
    old.named(wanted).forEach(def -> earlier.put(def.name(), def));
    Set<Def> same = new HashSet<>();
    for (Def def : now.named(wanted)) {
      Def partner = earlier.get(def.name());
      if (partner != null
          && (partner == def
              ? old.flagsOf(def).equals(now.flagsOf(def))
              : old.item(partner).fields().equals(now.item(def).fields()))) {
        same.addAll(List.of(def, partner));
      }
    }
    return Alteration.between(
        old.named(wanted).stream().filter(def -> !same.contains(def)).map(old::item).toList(),
        now.named(wanted).stream().filter(def -> !same.contains(def)).map(now::item).toList(),
        List.of(item -> List.of(item.subject(), item.fields()), Alteration.Item::subject));
  }

  private List<Def> named(Predicate<Def> wanted) {
    return patterns.target().records().all().stream()
        .filter(def -> !def.isAnonymous() && wanted.test(def))
        .toList();
  }

  private Alteration.Item item(Def def) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (int slot = 0; slot < def.layout().fields().size(); slot++) {
      StringBuilder text = new StringBuilder();
      def.valueAt(slot).appendTo(text, names);
      fields.put(
          def.layout().fields().get(slot).name(), NUMBERED.matcher(text).replaceAll("anonymous"));
    }
    fields.putAll(flagsOf(def));
    return new Alteration.Item(names.nameOf(def), def.span(), fields);
  }

  /** Patterns elsewhere can change what LLVM infers of an instruction. */
  private Map<String, String> flagsOf(Def def) {
    Map<String, String> inferred = new LinkedHashMap<>();
    if (def.isA("Instruction")
        && patterns.target().symbol(def) instanceof Instruction instruction) {
      InstructionFlags flags = patterns.flagsOf(instruction);
      BiConsumer<String, Boolean> note =
          (field, value) -> {
            if (!def.isSet(field)) {
              inferred.put(field, (value ? "1" : "0") + " (inferred)");
            }
          };
      note.accept("mayLoad", flags.mayLoad());
      note.accept("mayStore", flags.mayStore());
      note.accept("hasSideEffects", flags.hasSideEffects());
    }
    return inferred;
  }
}
