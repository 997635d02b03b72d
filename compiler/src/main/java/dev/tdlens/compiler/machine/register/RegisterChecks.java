package dev.tdlens.compiler.machine.register;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.PatternTrait;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** What LLVM demands of registers and their classes, although selection does not depend on it. */
final class RegisterChecks {
  private static final int MAX_BYTE = 255;
  private static final int MAX_PRIORITY = 31;

  private RegisterChecks() {}

  /** Rejects a class with a number that is out of range. */
  static void ofClass(Def def, LlvmRelease release) {
    if (release.has(PatternTrait.SMALL_ALLOCATION_PRIORITIES)) {
      requireWithin(def, "AllocationPriority", 0, MAX_PRIORITY);
    }
    if (release.has(PatternTrait.BYTE_COPY_COSTS)) {
      requireWithin(def, "CopyCost", Long.MIN_VALUE, MAX_BYTE);
    }
    requireWithin(def, "SpillStackID", 0, MAX_BYTE);
  }

  private static void requireWithin(Def def, String field, long least, long most) {
    long value = def.find(field) == null ? 0 : def.integer(field);
    if (value < least || value > most) {
      String range = least == 0 ? "from 0 to " + most : "at most " + most;
      String message =
          "The %s of '%s' is %d, but must be %s.".formatted(field, def.name(), value, range);
      Span place = Rejection.placeOf(def, field);
      throw new Rejection(
          Rejection.error(def, "bad-register-class", message, place)
              .withRelated("the class", def.span()));
    }
  }

  /** Reports each register that has one part under two indices, such as a part of a part. */
  static void ofIndices(Collection<Def> registers, Consumer<Diagnostic> report) {
    Map<Def, Map<Def, Def>> known = new HashMap<>();
    for (Def register : registers) {
      Rejection.check(() -> requireOneIndexEach(register, partsOf(register, known)), report);
    }
  }

  /** The parts by index: those that a register lists, and theirs wherever the index is free. */
  private static Map<Def, Def> partsOf(Def register, Map<Def, Map<Def, Def>> known) {
    Map<Def, Def> parts = known.get(register);
    if (parts != null) {
      return parts;
    }
    Map<Def, Def> found = new LinkedHashMap<>();
    known.put(register, found);
    List<Def> listed = register.defs("SubRegs");
    List<Def> indices = register.defs("SubRegIndices");
    if (listed.size() == indices.size() && !listed.contains(register)) {
      IntStream.range(0, listed.size()).forEach(i -> found.put(indices.get(i), listed.get(i)));
      listed.forEach(part -> partsOf(part, known).forEach(found::putIfAbsent));
    }
    return found;
  }

  private static void requireOneIndexEach(Def register, Map<Def, Def> parts) {
    Map<Def, Def> indexOf = new HashMap<>();
    parts.forEach(
        (index, part) -> {
          Def other = indexOf.putIfAbsent(part, index);
          if (other != null) {
            String message =
                "'%s' reaches '%s' both as '%s' and as '%s'. List only its largest parts, and let them list"
                    + " theirs.";
            throw new Rejection(
                register,
                "bad-sub-register",
                message.formatted(register.name(), part.name(), other.name(), index.name()),
                register.span());
          }
        });
  }

  /** Reports each register whose parts lie end to end and are together larger than it. */
  static void ofParts(Map<RegisterClass, Footprint> classes, Consumer<Diagnostic> report) {
    Map<Register, Long> sizes = new LinkedHashMap<>();
    classes.forEach(
        (holder, footprint) -> {
          ValueType type = holder.types().get(0).single();
          if (type != null && !type.is("Untyped")) {
            holder.members().forEach(member -> sizes.merge(member, footprint.size(), Math::max));
          }
        });
    sizes.forEach((register, size) -> Rejection.check(() -> requireRoom(register, size), report));
  }

  private static void requireRoom(Register register, long size) {
    Def origin = register.origin();
    long tiled = register.isCoveredByParts() ? tiledBits(origin.defs("SubRegIndices")) : 0;
    if (size > 0 && tiled > size) {
      String message =
          "'%s' has %d bits, but its sub-register indices cover %d. Mend their sizes and offsets."
              .formatted(register.name(), size, tiled);
      throw new Rejection(origin, "bad-sub-register", message, origin.span());
    }
  }

  /**
   * The bits that some indices cover from 0 on; 0 if they leave a gap, overlap, or vary by mode.
   */
  private static long tiledBits(List<Def> indices) {
    List<Def> sorted = new ArrayList<>(indices);
    sorted.sort(Comparator.comparingLong(index -> index.integer("Offset")));
    long end = 0;
    for (Def index : sorted) {
      if (index.isSet("SubRegRanges")
          || index.integer("Offset") != end
          || index.integer("Size") < 0) {
        return 0;
      }
      end += index.integer("Size");
    }
    return end;
  }
}
