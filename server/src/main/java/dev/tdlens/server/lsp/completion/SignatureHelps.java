package dev.tdlens.server.lsp.completion;

import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.server.lsp.display.BangOperators;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.display.Signatures;
import dev.tdlens.server.lsp.index.Cursor;
import dev.tdlens.server.lsp.index.Cursor.Bracket;
import dev.tdlens.server.lsp.index.Expectation;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.protocol.ClientAbility;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;

/** Shows the parameters of the class, bang operator or node whose arguments are being typed. */
public record SignatureHelps(Editor editor) {
  private record Signature(
      String opening, List<String> parameters, String closing, int active, String documentation) {}

  public Optional<SignatureHelp> at(Snapshot snapshot, int offset) {
    Cursor cursor = Cursor.at(snapshot.file().tokens(), offset);
    Expectation expectation = Expectation.at(cursor, snapshot.file(), snapshot.declarations());
    return cursor.open().stream()
        .flatMap(
            bracket ->
                template(bracket, expectation)
                    .or(() -> operator(bracket, cursor))
                    .or(() -> node(bracket, cursor, snapshot))
                    .stream())
        .findFirst()
        .map(this::help);
  }

  private static Optional<Signature> template(Bracket bracket, Expectation expectation) {
    return expectation
        .call(bracket)
        .map(
            call -> {
              NameTarget callee = call.callee().symbol();
              List<String> parameters =
                  Signatures.parameters(call.callee(), expectation.declarations());
              return new Signature(
                  callee.name() + "<",
                  parameters,
                  ">",
                  call.active(),
                  Excerpts.docComment(callee.extent()));
            });
  }

  private static Optional<Signature> operator(Bracket bracket, Cursor cursor) {
    int operator = cursor.operatorOf(bracket);
    if (operator < 0) {
      return Optional.empty();
    }
    return BangOperators.find(cursor.tokens().word(operator))
        .map(
            entry -> {
              String opening = entry.signature().substring(0, entry.signature().indexOf('(') + 1);
              int active = Math.min(bracket.index(), entry.parameters().size() - 1);
              return new Signature(opening, entry.parameters(), ")", active, entry.description());
            });
  }

  private static Optional<Signature> node(Bracket bracket, Cursor cursor, Snapshot snapshot) {
    int name = bracket.token() + 1;
    if (!cursor.isDag(bracket)
        || name > cursor.previous()
        || cursor.kind(name) != TableGenParser.ID) {
      return Optional.empty();
    }
    return snapshot
        .def(cursor.tokens().word(name))
        .flatMap(
            def ->
                operands(def)
                    .map(
                        operands ->
                            new Signature(
                                "(" + def.name() + " ",
                                operands,
                                ")",
                                bracket.index(),
                                typeConstraints(def))));
  }

  private static Optional<List<String>> operands(Def def) {
    if (def.find("InOperandList") instanceof DagValue inputs) {
      return Optional.of(named(inputs));
    } else if (def.find("Operands") instanceof DagValue formals) {
      return Optional.of(named(formals));
    } else if (def.find("ParamTypes") instanceof ListValue types) {
      return Optional.of(types.elements().stream().map(Value::toString).toList());
    }
    Def counted = def.find("TypeProfile") instanceof Def profile ? profile : def;
    if (counted.find("NumOperands") instanceof IntValue count) {
      return Optional.of(
          count.value() < 0
              ? List.of("...")
              : IntStream.range(0, (int) Math.min(count.value(), 64))
                  .mapToObj(i -> "operand " + i)
                  .toList());
    }
    return Optional.empty();
  }

  private static List<String> named(DagValue list) {
    return IntStream.range(0, list.size())
        .mapToObj(
            i ->
                list.argument(i)
                    + (list.argumentName(i) == null ? "" : ":$" + list.argumentName(i)))
        .toList();
  }

  private static String typeConstraints(Def node) {
    return node.find("TypeProfile") instanceof Def profile && !profile.isAnonymous()
        ? "Its type profile is " + profile.name() + "."
        : "";
  }

  private SignatureHelp help(Signature signature) {
    StringBuilder label = new StringBuilder(signature.opening());
    List<ParameterInformation> parameters = new ArrayList<>();
    for (String text : signature.parameters()) {
      label.append(parameters.isEmpty() ? "" : ", ");
      ParameterInformation parameter = new ParameterInformation(text);
      if (editor.can(ClientAbility.PARAMETER_OFFSETS)) {
        parameter.setLabel(Tuple.two(label.length(), label.length() + text.length()));
      }
      parameters.add(parameter);
      label.append(text);
    }
    SignatureInformation only = new SignatureInformation(label + signature.closing());
    only.setParameters(parameters);
    if (!signature.documentation().isEmpty()) {
      only.setDocumentation(signature.documentation());
    }
    return new SignatureHelp(
        List.of(only), 0, signature.active() < 0 ? parameters.size() : signature.active());
  }
}
