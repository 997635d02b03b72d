package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.expand.ClassDef;
import dev.tdlens.compiler.eval.expand.Draft;
import dev.tdlens.compiler.eval.expand.Entry;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.expand.Expander;
import dev.tdlens.compiler.eval.expand.Multiclass;
import dev.tdlens.compiler.eval.expand.Signature;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Bindings;
import dev.tdlens.compiler.eval.term.FreeVariables;
import dev.tdlens.compiler.eval.term.GeneratedName;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.eval.term.Variable;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LanguageTrait;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Expr;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Binds the four statements that make records or their templates. */
final class DefinitionBinder {
  private final Environment environment;
  private final Surroundings surroundings;
  private final Program.Part part;
  private final ExprBinder binder;

  DefinitionBinder(Environment environment, Surroundings surroundings, Program.Part part) {
    this.environment = environment;
    this.surroundings = surroundings;
    this.part = part;
    this.binder = new ExprBinder(environment, surroundings.scope, null);
  }

  void declareClass(Statement.ClassDecl declaration) {
    Identifier name = declaration.name();
    ClassDef earlier = environment.globals().classes.read(name.text());
    if (earlier != null && !earlier.isForwardDeclaration()) {
      throw redefinition("class", name, earlier.signature());
    }
    if (environment.globals().aliases.read(name.text()) != null) {
      throw Variables.taken(name, "a type alias");
    }
    ClassDef declared = new ClassDef(Signature.ofClass(name.text(), name.span()), earlier != null);
    environment.globals().classes.write(name.text(), declared);
    try {
      RecordBinder record =
          new RecordBinder(environment, surroundings, declared.body(), declared.signature());
      RecordBinder.declareParameters(declaration.parameters(), declared.signature(), record.binder);
      record.bind(declaration.parents(), declaration.body(), part);
    } catch (Failure failure) {
      declared.markBroken();
      throw failure;
    }
  }

  /** Declares a multiclass, and has the caller bind its body in the surroundings given. */
  void declareMulticlass(Statement.MulticlassDecl declaration, Consumer<Surroundings> bindBody) {
    Identifier name = declaration.name();
    Multiclass earlier = environment.globals().multiclasses.read(name.text());
    if (earlier != null) {
      throw redefinition("multiclass", name, earlier.signature());
    }
    Signature signature = Signature.ofMulticlass(name.text(), name.span());
    Multiclass declared = new Multiclass(signature);
    environment.globals().multiclasses.write(name.text(), declared);
    Scope scope = surroundings.scope.members(null, signature);
    ExprBinder inside = new ExprBinder(environment, scope, null);
    declared.setHealth(Multiclass.Health.BROKEN);
    RecordBinder.declareParameters(declaration.parameters(), signature, inside);
    declared.setHealth(Multiclass.Health.WHOLE);
    int losses = environment.losses();
    for (ClassRef parent : declaration.parents()) {
      try {
        Multiclass base = TypeLookup.multiclassNamed(parent.name(), environment);
        Signature.Arguments arguments =
            environment.release().has(LanguageTrait.TYPED_MULTICLASS_PARENTS)
                ? ArgumentBinder.converted(parent, base.signature(), inside)
                : ArgumentBinder.unconverted(parent, base.signature(), inside);
        expand(
            base,
            arguments,
            signature.implicitName(),
            new Expander(environment, false, declared.entries(), null));
      } catch (Failure failure) {
        environment.lose(failure);
      }
    }
    bindBody.accept(surroundings.inMulticlass(declared, scope));
    if (environment.losses() > losses) {
      declared.setHealth(Multiclass.Health.PARTIAL);
    }
  }

  private static Failure redefinition(String kind, Identifier name, Signature earlier) {
    return Failure.of(
        Diagnostic.error(
                Codes.REDEFINITION,
                "There is already a " + kind + " named '" + name.text() + "'.",
                name.span())
            .withRelated("first defined here", earlier.span()));
  }

  private static void expand(
      Multiclass multiclass, Signature.Arguments arguments, Value name, Expander expander) {
    Bindings bindings = multiclass.signature().bind(arguments);
    expander.expand(
        multiclass.entries(), bindings.with(multiclass.signature().implicitName(), name));
  }

  Draft def(Statement.DefDecl def) {
    Value name = writtenName(def.name());
    boolean anonymous = name == null;
    Draft draft =
        new Draft(name == null ? generatedName() : name, anonymous, def.head(), environment.tick());
    new RecordBinder(environment, surroundings, draft, null).bind(def.parents(), def.body(), part);
    return draft;
  }

  /** The entries of a {@code defm}: its multiclasses first, then its classes, then the lets. */
  List<Entry> defm(Statement.Defm defm) {
    Value name = writtenName(defm.name());
    name = name == null ? prefixed(generatedName(), defm.head()) : name;
    List<Entry> entries = new ArrayList<>();
    boolean classes = false;
    for (ClassRef reference : defm.parents()) {
      boolean first = reference == defm.parents().get(0);
      classes |= !first && environment.globals().classes.read(reference.name().text()) != null;
      if (classes) {
        RecordBinder.Parent parent = RecordBinder.Parent.bind(reference, binder);
        entries.forEach(entry -> entry.forEachDraft(draft -> parent.addTo(draft, environment)));
      } else {
        Multiclass multiclass = TypeLookup.multiclassNamed(reference.name(), environment);
        Signature.Arguments arguments =
            ArgumentBinder.converted(reference, multiclass.signature(), binder);
        expand(
            multiclass,
            arguments,
            name,
            new Expander(environment, surroundings.isLast(), entries, reference.span()));
      }
    }
    entries.forEach(
        entry -> entry.forEachDraft(draft -> surroundings.applyLets(draft, environment)));
    return entries;
  }

  private Value generatedName() {
    return new GeneratedName(environment.journal().issue());
  }

  /** The name of a def or defm; null if it has none. */
  private @Nullable Value writtenName(@Nullable Expr written) {
    Value name =
        written == null
            ? UnsetValue.UNSET
            : binder.bind(written, Type.STRING, ExprBinder.Bare.TEXT);
    if (written == null || name == UnsetValue.UNSET) {
      return null;
    }
    if (name.type() != Type.STRING) {
      throw Failure.mismatch(written.span(), "A record's name is a string", name);
    }
    return prefixed(name, written.span());
  }

  /** In a multiclass, a name that does not mention {@code NAME} starts with it. */
  private Value prefixed(Value name, Span span) {
    if (surroundings.multiclass == null) {
      return name;
    }
    Variable prefix = surroundings.multiclass.signature().implicitName();
    return FreeVariables.mentions(name, prefix)
        ? name
        : binder.call(Operator.STRCONCAT, Type.STRING, span, prefix, name);
  }
}
