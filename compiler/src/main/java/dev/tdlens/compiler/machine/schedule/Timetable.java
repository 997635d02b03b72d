package dev.tdlens.compiler.machine.schedule;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FieldException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How each instruction is scheduled on each processor. Any thread may use it. */
public record Timetable(List<MachineModel> models, Overrides overrides) {
  /**
   * The writes of an instruction in a model, in the order of its results.
   *
   * @param source the instruction, {@code InstRW} or {@code ItinRW} that lists them
   */
  public record Writes(Def source, List<Def> writes) {}

  /** The cycles until an instruction's results are ready. They differ if a predicate decides. */
  public record Latency(long least, long most) {}

  /** The writes in an instruction's own {@code SchedRW}. */
  public static List<Def> ownWrites(Def instruction) {
    return instruction.isSet("SchedRW") ? writesAmong(instruction.defs("SchedRW")) : List.of();
  }

  private static List<Def> writesAmong(List<Def> effects) {
    return effects.stream().filter(each -> each.isA("SchedWrite")).toList();
  }

  /** An instruction's itinerary class, unless that is {@code NoItinerary}. */
  public static @Nullable Def itineraryOf(Def instruction) {
    return instruction.find("Itinerary") instanceof Def named && !named.isNamed("NoItinerary")
        ? named
        : null;
  }

  public Writes writesOf(Def instruction, MachineModel model) {
    Def override = overrides.of(instruction, model);
    Writes writes =
        override == null ? new Writes(instruction, ownWrites(instruction)) : listedBy(override);
    Def itinerary = writes.writes.isEmpty() ? itineraryOf(instruction) : null;
    Def mapping = itinerary == null ? null : model.bindingOf(itinerary);
    return mapping == null ? writes : listedBy(mapping);
  }

  private static Writes listedBy(Def source) {
    return new Writes(source, writesAmong(source.defs("OperandReadWrites")));
  }

  /** None if the model does not support the instruction, or does not say. */
  public Optional<Latency> latencyOf(Def instruction, MachineModel model) {
    try {
      return model.excludes(instruction)
          ? Optional.empty()
          : byItinerary(instruction, model).or(() -> byWrites(instruction, model));
    } catch (FieldException malformed) {
      return Optional.empty();
    }
  }

  private Optional<Latency> byWrites(Def instruction, MachineModel model) {
    List<Def> writes = writesOf(instruction, model).writes;
    Cost cost = new Costing(model).ofAll(writes);
    return model.costsWrites() && !writes.isEmpty() && cost.isKnown() && cost.supported()
        ? Optional.of(new Latency(cost.least(), cost.most()))
        : Optional.empty();
  }

  /** The cycle of the first result if the itinerary gives it, or else the end of its last stage. */
  private static Optional<Latency> byItinerary(Def instruction, MachineModel model) {
    Def itinerary = itineraryOf(instruction);
    Def data = itinerary == null ? null : model.dataOf(itinerary);
    if (data == null) {
      return Optional.empty();
    }
    List<Long> operands = data.integers("OperandCycles");
    if (!operands.isEmpty() && instruction.dag("OutOperandList").size() > 0) {
      return Optional.of(new Latency(operands.get(0), operands.get(0)));
    }
    long start = 0;
    long end = 0;
    for (Def stage : data.defs("Stages")) {
      end = Math.max(end, start + stage.integer("Cycles"));
      start += stage.integer(stage.integer("TimeInc") < 0 ? "Cycles" : "TimeInc");
    }
    return end == 0 ? Optional.empty() : Optional.of(new Latency(end, end));
  }
}
