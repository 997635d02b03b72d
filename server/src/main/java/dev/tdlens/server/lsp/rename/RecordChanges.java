package dev.tdlens.server.lsp.rename;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.server.lsp.index.NameTarget;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Compares the records before and after a rename, in the order of their making. Each may differ
 * only in the name, and in none may an operand's mentions part or meet another's.
 */
final class RecordChanges {
  /** What the assembler reads and prints, which must not follow a def's name. */
  private static final Set<String> ASSEMBLY = Set.of("AsmString", "AsmName", "AltNames");

  private final Renaming renaming;
  private final Analysis before;
  private final Analysis after;
  private final Pattern newName;
  private final Set<Def> changed = new HashSet<>();

  /** For each field, the strings that have followed a def's name. */
  private final Map<String, Set<Value>> followers = new HashMap<>();

  RecordChanges(Renaming renaming, Analysis before, Analysis after) {
    this.renaming = renaming;
    this.before = before;
    this.after = after;
    this.newName = Pattern.compile("\\b" + renaming.to() + "\\b");
  }

  void check() {
    List<Def> old = before.records().all();
    List<Def> fresh = after.records().all();
    for (int id = 0; id < Math.min(old.size(), fresh.size()); id++) {
      compareHeads(old.get(id), fresh.get(id));
    }
    if (old.size() != fresh.size()) {
      throw renaming.refusal(
          old.size() > fresh.size()
              ? Renaming.describe(before, old.get(fresh.size())) + " would be lost"
              : Renaming.describe(after, fresh.get(old.size())) + " would be added");
    }
    for (int id = 0; id < old.size(); id++) {
      if (old.get(id) != fresh.get(id)) {
        compareFields(old.get(id), fresh.get(id));
      }
    }
    for (int id = 0; id < old.size(); id++) {
      checkFollowers(fresh.get(id));
      if (OperandLinks.concerns(renaming.symbol())) {
        checkOperands(old.get(id), fresh.get(id));
      }
    }
  }

  private void compareHeads(Def old, Def fresh) {
    if (old.isAnonymous() && fresh.isAnonymous()) {
      return;
    }
    boolean renamed = renaming.is(NameTarget.Kind.DEF) && old.isNamed(renaming.from());
    if (!fresh.name().equals(renamed ? renaming.to() : old.name())) {
      throw renaming.refusal(
          old.name().contains(renaming.from()) && !renamed
              ? "it is pasted into the name of " + Renaming.describe(before, old)
              : Renaming.describe(before, old) + " would be made differently");
    }
  }

  private void compareFields(Def old, Def fresh) {
    List<Layout.Field> fields = old.layout().fields();
    if (fields.size() != fresh.layout().fields().size()) {
      throw renaming.refusal(
          "fields of " + Renaming.describe(before, old) + " would be split or merged");
    }
    if (renaming.is(NameTarget.Kind.FIELD)
        && old.find(renaming.from()) != null
        && fresh.find(renaming.from()) == null) {
      changed.add(old);
    }
    for (int slot = 0; slot < fields.size(); slot++) {
      if (!old.valueAt(slot).equals(fresh.valueAt(slot))) {
        compare(old, fields.get(slot).name(), old.valueAt(slot), fresh.valueAt(slot));
      }
    }
  }

  private void compare(Def def, String field, Value old, Value fresh) {
    String was = old.toText(other -> "#" + before.records().idOf(other));
    String now = fresh.toText(other -> "#" + after.records().idOf(other));
    if (was.equals(now)) {
      return;
    }
    boolean ofDef = renaming.is(NameTarget.Kind.DEF);
    if (!neutral(was).equals(neutral(now)) || (ofDef && ASSEMBLY.contains(field))) {
      throw renaming.refusal("that would change " + Renaming.describe(before, def, field));
    }
    changed.add(def);
    if (ofDef && old instanceof StringValue) {
      followers.computeIfAbsent(field, key -> new HashSet<>()).add(old);
    }
  }

  /** Text in which both names read alike. Only a def's name may be part of a longer word. */
  private String neutral(String text) {
    if (!renaming.is(NameTarget.Kind.DEF)) {
      return newName.matcher(text).replaceAll(renaming.from());
    }
    // One name may hold the other, so the longer goes first.
    return renaming.to().length() > renaming.from().length()
        ? text.replace(renaming.to(), "\0").replace(renaming.from(), "\0")
        : text.replace(renaming.from(), "\0").replace(renaming.to(), "\0");
  }

  /** Records are related by equal strings, as in an InstrMapping, so equal ones must stay so. */
  private void checkFollowers(Def fresh) {
    followers.forEach(
        (field, strings) -> {
          if (fresh.find(field) instanceof StringValue text && strings.contains(text)) {
            throw renaming.refusal("it is spelt out in " + Renaming.describe(after, fresh, field));
          }
        });
  }

  private void checkOperands(Def old, Def fresh) {
    List<Def> oldDefs = OperandMentions.sharingOperands(old);
    if (oldDefs.stream().anyMatch(changed::contains)) {
      List<OperandMentions.Mention> left =
          OperandMentions.in(OperandMentions.sharingOperands(fresh), renaming.from());
      if (left.size() < OperandMentions.in(oldDefs, renaming.from()).size()) {
        refuseAny(left, after, "it would stay as it is in ");
        refuseAny(
            OperandMentions.in(oldDefs, renaming.to()),
            before,
            "'" + renaming.to() + "' is already in use in ");
      }
    }
    checkPartsOfOperands(old, fresh);
  }

  /** An instruction reaches a part of an operand, named in its MIOperandInfo, as $whole.part. */
  private void checkPartsOfOperands(Def old, Def fresh) {
    for (String list : List.of("OutOperandList", "InOperandList")) {
      if (old.find(list) instanceof DagValue operands) {
        for (int i = 0; i < operands.size(); i++) {
          if (operands.argument(i) instanceof Def type && changed.contains(type)) {
            Pattern part =
                Pattern.compile(
                    Pattern.quote("$" + operands.argumentName(i) + "." + renaming.from()) + "\\b");
            FieldParts.forEach(
                fresh,
                (field, value) -> {
                  if (value instanceof StringValue text && part.matcher(text.value()).find()) {
                    throw renaming.refusal(
                        "it would stay as it is in " + Renaming.describe(after, fresh, field));
                  }
                });
          }
        }
      }
    }
  }

  private void refuseAny(List<OperandMentions.Mention> mentions, Analysis analysis, String reason) {
    if (!mentions.isEmpty()) {
      OperandMentions.Mention first = mentions.get(0);
      throw renaming.refusal(reason + Renaming.describe(analysis, first.def(), first.field()));
    }
  }
}
