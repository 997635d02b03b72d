package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.expand.ClassDef;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.expand.Multiclass;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.compiler.eval.problem.Problem;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.TypeRef;
import java.util.List;

/** Finds the classes, multiclasses and types that the source names, or fails. */
final class TypeLookup {
  private TypeLookup() {}

  static ClassDef classNamed(Identifier name, Environment environment) {
    ClassDef found = environment.globals().classes.read(name.text());
    if (found == null) {
      if (environment.globals().multiclasses.read(name.text()) != null) {
        throw Failure.at(
            name.span(),
            Codes.UNKNOWN_NAME,
            "'" + name.text() + "' is a multiclass, not a class. Instantiate it with defm.");
      }
      throw unknown(name, "class", Problem.Namespace.CLASS);
    }
    if (found.isBroken()) {
      throw Failure.silent();
    }
    return found;
  }

  static Multiclass multiclassNamed(Identifier name, Environment environment) {
    Multiclass found = environment.globals().multiclasses.read(name.text());
    if (found == null) {
      if (environment.globals().classes.read(name.text()) != null) {
        throw Failure.at(
            name.span(),
            Codes.UNKNOWN_NAME,
            "'" + name.text() + "' is a class, not a multiclass. Instantiate it with def.");
      }
      throw unknown(name, "multiclass", Problem.Namespace.MULTICLASS);
    }
    if (found.health() == Multiclass.Health.BROKEN) {
      throw Failure.silent();
    }
    if (found.health() == Multiclass.Health.PARTIAL) {
      environment.noteLoss();
    }
    return found;
  }

  private static Failure unknown(Identifier name, String kind, Problem.Namespace namespace) {
    return Failure.unknown(
        name.span(),
        "There is no " + kind + " named '" + name.text() + "'.",
        new Problem.Missing(namespace, name.text(), List.of()));
  }

  static Type type(TypeRef written, Environment environment) {
    if (written instanceof TypeRef.Simple simple) {
      return switch (simple.keyword()) {
        case BIT -> Type.BIT;
        case INT -> Type.INT;
        case STRING, CODE -> Type.STRING;
        case DAG -> Type.DAG;
      };
    }
    if (written instanceof TypeRef.Bits bits) {
      Limit.BITS_WIDTH.check(bits.width());
      return new Type.Bits((int) bits.width());
    }
    if (written instanceof TypeRef.ListOf list) {
      return new Type.ListOf(type(list.element(), environment));
    }
    Identifier name = ((TypeRef.Named) written).name();
    Type alias = environment.globals().aliases.read(name.text());
    return alias != null ? alias : classNamed(name, environment).type();
  }
}
