package dev.tdlens.compiler.machine.register;

import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;

/** The size of a class's registers and of their spill slots, in the default mode. */
record Footprint(long size, long spillSize, long alignment) implements Comparable<Footprint> {
  static Footprint of(RegisterClass declared, TypeSystem types) {
    Def def = declared.def();
    Def info =
        def.isSet("RegInfos")
            ? types.objectsByMode(def.def("RegInfos")).get(HardwareMode.DEFAULT)
            : null;
    if (info != null) {
      return new Footprint(
          info.integer("RegSize"), info.integer("SpillSize"), info.integer("SpillAlignment"));
    }
    long size = def.integer("Size");
    if (size == 0) {
      ValueType first = declared.types().get(0).single();
      if (first == null) {
        String message =
            "The first type of '%s' depends on the mode, so it needs a Size or default RegInfos.";
        throw new Rejection(def, "bad-register-class", message.formatted(def.name()), def.span());
      }
      size = first.bits();
    }
    return new Footprint(size, size, def.integer("Alignment"));
  }

  /** Whether registers of this footprint may stand where the other is asked for. */
  boolean serves(Footprint other) {
    return size >= other.size
        && spillSize >= other.spillSize
        && other.alignment != 0
        && alignment % other.alignment == 0;
  }

  boolean spillsMoreStrictlyThan(Footprint other) {
    return spillSize != other.spillSize ? spillSize > other.spillSize : alignment > other.alignment;
  }

  @Override
  public int compareTo(Footprint other) {
    if (size != other.size) {
      return Long.compare(size, other.size);
    }
    return spillsMoreStrictlyThan(other) ? 1 : equals(other) ? 0 : -1;
  }
}
