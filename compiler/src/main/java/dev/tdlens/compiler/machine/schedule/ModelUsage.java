package dev.tdlens.compiler.machine.schedule;

import dev.tdlens.compiler.record.Def;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The part of a model that instructions reach, which is the only part whose costs LLVM checks. An
 * instruction's own writes count even where an {@code InstRW} replaces them.
 *
 * @param terms the records that give resources and advances
 * @param adopted those of the terms whose resources LLVM adds to the model, wherever they belong
 * @param missing the writes and reads that the model does not define
 * @param ambiguous the aliases that compete with another meaning
 */
public record ModelUsage(Set<Def> terms, Set<Def> adopted, Set<Def> missing, Set<Def> ambiguous) {
  /** The usage by all instructions, and by the {@code InstRW}s that are in force in the model. */
  public static ModelUsage of(MachineModel model, Demands demands, List<Def> instRws) {
    ModelUsage usage =
        new ModelUsage(
            new LinkedHashSet<>(),
            new LinkedHashSet<>(),
            new LinkedHashSet<>(),
            new LinkedHashSet<>());
    Walk walk = new Walk(usage, new Costing(model), new HashSet<>());
    instRws.forEach(each -> walk.add(each.defs("OperandReadWrites"), false));
    demands.effects().forEach(effects -> walk.add(effects, false));
    for (Def itinerary : demands.soleItineraries()) {
      Def mapping = model.bindingOf(itinerary);
      if (mapping != null) {
        walk.add(mapping.defs("OperandReadWrites"), true);
      }
    }
    return usage;
  }

  private record Walk(ModelUsage usage, Costing costing, Set<Def> seen) {
    /** LLVM looks at no read after one that is not supported. */
    void add(List<Def> effects, boolean fromItinerary) {
      boolean adopts = fromItinerary;
      boolean readsCount = true;
      for (Def effect : effects) {
        if (readsCount || effect.isA("SchedWrite")) {
          Cost cost = costing.of(effect);
          adopts |= cost.varies();
          readsCount &= cost.supported() || effect.isA("SchedWrite");
          if (seen.add(effect)) {
            usage.terms.addAll(cost.terms());
            usage.missing.addAll(cost.missing());
            usage.ambiguous.addAll(cost.ambiguous());
          }
        }
      }
      if (adopts) {
        effects.forEach(effect -> usage.adopted.addAll(costing.of(effect).terms()));
      }
    }
  }
}
