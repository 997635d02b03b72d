package dev.tdlens.compiler.eval.bind;

import dev.tdlens.compiler.eval.expand.ClassDef;
import dev.tdlens.compiler.eval.expand.Draft;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.expand.Signature;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Bindings;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.History;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Identifier;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fills in a class or def: parents, then enclosing lets, then the body. A bad value costs one
 * field; a failure that leaves the record's shape unknown is thrown.
 */
final class RecordBinder {
  private final Environment environment;
  private final Surroundings surroundings;
  private final Draft record;
  final ExprBinder binder;

  RecordBinder(
      Environment environment,
      Surroundings surroundings,
      Draft record,
      @Nullable Signature signature) {
    this.environment = environment;
    this.surroundings = surroundings;
    this.record = record;
    this.binder =
        new ExprBinder(environment, surroundings.scope.members(record, signature), record);
  }

  /** A parent class with its arguments bound, which any number of records may inherit. */
  record Parent(ClassDef of, Bindings arguments, Span span) {
    static Parent bind(ClassRef reference, ExprBinder binder) {
      ClassDef of = TypeLookup.classNamed(reference.name(), binder.environment);
      Signature.Arguments arguments = ArgumentBinder.converted(reference, of.signature(), binder);
      return new Parent(of, of.signature().bind(arguments), reference.span());
    }

    void addTo(Draft record, Environment environment) {
      if (of.body() == record) {
        throw Failure.at(span, Codes.REDEFINITION, "A class cannot derive from itself.");
      }
      record.inherit(
          of, arguments.with(of.signature().implicitName(), record.name()), span, environment);
    }
  }

  void bind(List<ClassRef> parents, List<BodyItem> body, Program.Part part) {
    for (ClassRef parent : parents) {
      Parent.bind(parent, binder).addTo(record, environment);
    }
    surroundings.applyLets(record, environment);
    bindBody(body, part);
  }

  private void bindBody(List<BodyItem> body, Program.Part part) {
    for (BodyItem item : body) {
      if (item instanceof BodyItem.Field field) {
        declare(field);
      } else if (item instanceof Statement.Include include) {
        Program.Part included = StatementBinder.included(include, part, environment);
        bindBody(included.bodyItems(), included);
      } else if (item instanceof Statement.Broken) {
        throw Failure.silent();
      } else {
        try {
          bindDispensable(item);
        } catch (Failure failure) {
          environment.report(failure);
        }
      }
    }
  }

  private void bindDispensable(BodyItem item) {
    if (item instanceof BodyItem.Binding let) {
      assign(let);
    } else if (item instanceof Statement.Defvar defvar) {
      if (record.slotOf(defvar.name().text()) >= 0) {
        throw Variables.taken(defvar.name(), "a field");
      }
      Variables.declare(defvar, binder);
    } else {
      record.add(Checks.bind((Statement) item, binder));
    }
  }

  private void assign(BodyItem.Binding let) {
    Type type = record.field(Assignment.slotOf(let.name(), record, environment)).type();
    int[] bits = Suffixes.numbers(let.bits(), binder);
    Type expected =
        bits.length > 0 && type instanceof Type.Bits ? new Type.Bits(bits.length) : type;
    Value value = binder.bindOrFail(let.value(), expected);
    new Assignment(let.name(), let.mode(), bits, value, History.Writer.BODY_LET, let.span())
        .applyTo(record, environment);
  }

  /** Declaring an inherited field again unsets it, and keeps its place and its type. */
  private void declare(BodyItem.Field field) {
    Identifier name = field.name();
    Type type = TypeLookup.type(field.type(), environment);
    Variables.requireDeclarable(name);
    if (binder.scope.findLocal(name.text(), environment) != null) {
      throw Variables.taken(name, "a local variable");
    }
    int slot = record.slotOf(name.text());
    if (slot < 0) {
      slot = record.declare(new Layout.Field(name.text(), type, field.mayStayOpen()));
    }
    Type actual = record.field(slot).type();
    Value unset = Conversions.store(Conversions.unset(type), actual, name.span(), environment);
    if (unset == null) {
      throw Failure.at(
          name.span(),
          Codes.TYPE_MISMATCH,
          "Field '" + name.text() + "' is " + actual + " already, so it cannot be " + type + ".");
    }
    if (field.value() == null) {
      record.set(slot, unset, History.Writer.DECLARATION, field.span(), List.of());
    } else {
      Value value = binder.bindOrFail(field.value(), type);
      Span span = field.value().span();
      new Assignment(
              name,
              BodyItem.Mode.REPLACE,
              Assignment.WHOLE_FIELD,
              value,
              History.Writer.DECLARATION,
              span)
          .applyTo(record, environment);
    }
  }

  /** Adds template parameters, each of which the defaults after it can use. */
  static void declareParameters(
      List<Statement.Parameter> written, Signature signature, ExprBinder binder) {
    for (Statement.Parameter parameter : written) {
      Identifier name = parameter.name();
      Type type = TypeLookup.type(parameter.type(), binder.environment);
      Variables.requireDeclarable(name);
      if (signature.find(name.text()) != null) {
        throw Variables.taken(name, "a template parameter");
      }
      Value value =
          parameter.defaultValue() == null
              ? UnsetValue.UNSET
              : binder.bindOrFail(parameter.defaultValue(), type);
      Span span = parameter.defaultValue() == null ? name.span() : parameter.defaultValue().span();
      Value stored = Conversions.store(value, type, span, binder.environment);
      if (stored == null) {
        binder.environment.report(
            Failure.mismatch(span, "Parameter '" + name.text() + "' is " + type, value));
        stored = FailedValue.FAILED;
      }
      signature.add(
          new Signature.Parameter(
              name.text(), signature.variable(name.text(), type), stored, name.span()));
    }
  }
}
