package dev.tdlens.compiler.cpp.interpret;

import dev.tdlens.compiler.cpp.value.Library;
import dev.tdlens.compiler.cpp.value.Operators;
import dev.tdlens.compiler.cpp.value.TypeLibrary;
import dev.tdlens.compiler.logic.Logic;

/** What every run on one backend shares. */
public record CppProgram(
    Logic logic,
    CppIndex index,
    ModelledObject subtarget,
    TypeLibrary types,
    Operators operators,
    Library library) {

  public CppProgram(Logic logic, CppIndex index, ModelledObject subtarget, TypeLibrary types) {
    this(logic, index, subtarget, types, new Operators(logic, types), new Library(types));
  }
}
