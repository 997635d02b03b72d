package dev.tdlens.compiler.machine.schedule;

import dev.tdlens.compiler.record.Def;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Works out what writes and reads cost in one model. It serves one thread. */
public final class Costing {
  private final MachineModel model;
  private final Map<Def, Cost> known = new HashMap<>();

  public Costing(MachineModel model) {
    this.model = model;
  }

  /** The cost of a write or a read. Aliases that lead in a circle cost nothing. */
  public Cost of(Def effect) {
    Cost cost = known.putIfAbsent(effect, Cost.FREE);
    if (cost == null) {
      cost = follow(effect);
      known.put(effect, cost);
    }
    return cost;
  }

  private Cost follow(Def effect) {
    List<Def> all = model.aliasesOf(effect);
    List<Def> aliases = all.isEmpty() ? all : all.stream().filter(model::admits).toList();
    if (effect.isA("SchedVariant") && model.admits(effect)) {
      return aliases.isEmpty() ? ofVariants(effect) : Cost.inDoubt(aliases.get(0));
    } else if (aliases.size() > 1) {
      return Cost.inDoubt(aliases.get(1));
    } else if (aliases.size() == 1) {
      Def meaning = aliases.get(0).def("AliasRW");
      if (meaning.isA("SchedVariant")) {
        return ofVariants(meaning);
      } else if (effect.isA("SchedWrite")) {
        return of(meaning);
      }
    }
    if (effect.isA("WriteSequence")) {
      return joined(effect.defs("Writes"), Cost::then).times(effect.integer("Repeat"));
    }
    return ofLeaf(effect, all);
  }

  /** At this last step, LLVM asks which model an alias's meaning is in, and not the alias. */
  private Cost ofLeaf(Def effect, List<Def> aliases) {
    if (isOwnTerm(effect)) {
      return Cost.of(effect);
    }
    Def term = model.bindingOf(effect);
    for (Def alias : aliases) {
      Def meaning = alias.def("AliasRW");
      Def other = isOwnTerm(meaning) ? meaning : model.bindingOf(meaning);
      if (other != null && model.admits(meaning)) {
        term = other;
      }
    }
    if (term == null) {
      return effect.isNamed("ReadDefault") ? Cost.FREE : Cost.lacking(effect);
    }
    return Cost.of(term);
  }

  private static boolean isOwnTerm(Def effect) {
    return effect.isA("SchedWriteRes") || effect.isA("SchedReadAdvance");
  }

  private Cost ofVariants(Def variant) {
    BinaryOperator<Cost> join = variant.bit("Variadic") ? Cost::beside : Cost::then;
    return variant.defs("Variants").stream()
        .map(choice -> joined(choice.defs("Selected"), join))
        .reduce(Cost::or)
        .orElse(Cost.FREE)
        .varying();
  }

  private Cost joined(List<Def> effects, BinaryOperator<Cost> join) {
    return effects.stream().map(this::of).reduce(join).orElse(Cost.FREE);
  }

  /** The cost of an instruction with some writes, whose latency is that of the slowest. */
  Cost ofAll(List<Def> writes) {
    return joined(writes, Cost::beside);
  }
}
