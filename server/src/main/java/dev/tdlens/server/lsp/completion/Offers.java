package dev.tdlens.server.lsp.completion;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.display.Fuzzy;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.protocol.ClientAbility;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Ranges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/**
 * Collects completions for one word, in the order of their adding but with the backend's own names
 * first. A long list is cut and marked incomplete, so that the client asks again as the word grows.
 */
public final class Offers {
  private static final int MOST = 300;

  /** Clients sort by text, so all ranks have as many digits. */
  private static final int FIRST_RANK = 100;

  private record Offer(String label, CompletionItemKind kind, Supplier<String> detail) {}

  private final Location word;
  private final String typed;
  private final Function<String, Ownership.Owner> owners;
  private final Map<String, Offer> ownByPrefix = new LinkedHashMap<>();
  private final Map<String, Offer> byPrefix = new LinkedHashMap<>();
  private final Map<String, Offer> ownScattered = new LinkedHashMap<>();
  private final Map<String, Offer> scattered = new LinkedHashMap<>();

  /** Whether typing on may bring names that are left out now. */
  private boolean withheld;

  Offers(Location word) {
    this(word, name -> Ownership.Owner.BACKEND);
  }

  Offers(Location word, Function<String, Ownership.Owner> owners) {
    this.word = word;
    this.typed = word.text();
    this.owners = owners;
  }

  /** Whether a label may be listed, which spares callers any dearer test. */
  boolean wants(String label) {
    return ownByPrefix.size() > MOST ? label.equals(typed) : Fuzzy.matches(typed, label);
  }

  /** Whether some label starts with what is typed. */
  boolean hasMatchAtStart() {
    return !ownByPrefix.isEmpty() || !byPrefix.isEmpty();
  }

  void add(String label, CompletionItemKind kind, Supplier<String> detail) {
    boolean atStart = label.regionMatches(true, 0, typed, 0, typed.length());
    if (!wants(label) || (!atStart && ownScattered.size() > MOST)) {
      return;
    }
    boolean global = kind == CompletionItemKind.Constant || kind == CompletionItemKind.Class;
    Ownership.Owner owner = global ? owners.apply(label) : Ownership.Owner.BACKEND;
    Map<String, Offer> group =
        owner == Ownership.Owner.BACKEND
            ? (atStart ? ownByPrefix : ownScattered)
            : (atStart ? byPrefix : scattered);
    if (owner == Ownership.Owner.OTHER_TARGET) {
      withheld |= atStart;
    } else if (group.size() <= MOST || label.equals(typed)) {
      group.putIfAbsent(label, new Offer(label, kind, detail));
    }
  }

  void addKeyword(String keyword) {
    add(keyword, CompletionItemKind.Keyword, () -> "");
  }

  void addAll(List<NameTarget> symbols) {
    for (NameTarget symbol : symbols) {
      CompletionItemKind kind =
          switch (symbol.kind()) {
            case FIELD -> CompletionItemKind.Field;
            case DEF -> CompletionItemKind.Constant;
            case TYPE_ALIAS -> CompletionItemKind.Class;
            default -> CompletionItemKind.Variable;
          };
      add(symbol.name(), kind, () -> Objects.toString(symbol.type(), ""));
    }
  }

  public CompletionList listFor(Editor editor) {
    List<CompletionItem> items = new ArrayList<>();
    List<Offer> all =
        Stream.of(ownByPrefix, byPrefix, ownScattered, scattered)
            .flatMap(group -> group.values().stream())
            .toList();
    all.stream()
        .collect(
            Collectors.toMap(
                Offer::label, offer -> offer, (first, later) -> first, LinkedHashMap::new))
        .values()
        .stream()
        .sorted(Comparator.comparing(offer -> !offer.label().equals(typed)))
        .limit(MOST)
        .forEachOrdered(offer -> items.add(item(offer, items.size(), editor)));
    return new CompletionList(withheld || all.size() > MOST, items);
  }

  private CompletionItem item(Offer offer, int rank, Editor editor) {
    CompletionItem item = new CompletionItem(offer.label());
    String detail = offer.detail().get();
    boolean known =
        editor.can(ClientAbility.LATER_COMPLETION_KINDS)
            || offer.kind().getValue() <= CompletionItemKind.Reference.getValue();
    item.setKind(known ? offer.kind() : CompletionItemKind.Value);
    item.setDetail(detail.isEmpty() ? null : Excerpts.shorten(detail));
    item.setSortText(Integer.toString(FIRST_RANK + rank));
    item.setTextEdit(Either.forLeft(new TextEdit(Ranges.of(word), offer.label())));
    return item;
  }
}
