package dev.tdlens.compiler.lowering.interpret;

import dev.tdlens.compiler.lowering.logic.Logic;
import dev.tdlens.compiler.lowering.value.Library;
import dev.tdlens.compiler.lowering.value.MvtLibrary;
import dev.tdlens.compiler.lowering.value.Operators;

/** What every run on one backend shares. */
public record Backend(
    Logic logic,
    CppIndex index,
    Instance subtarget,
    MvtLibrary types,
    Operators operators,
    Library library) {

  public Backend(Logic logic, CppIndex index, Instance subtarget, MvtLibrary types) {
    this(logic, index, subtarget, types, new Operators(logic, types), new Library(types));
  }
}
