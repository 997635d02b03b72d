package dev.tdlens.server.lsp.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;

/** Builds a hover's text as Markdown or as plain text. Whatever it is given stays text. */
public final class Markup {
  private static final Pattern SPECIAL = Pattern.compile("[\\\\`*_\\[\\]<>#|~&!$]|(?m)^[-+=]");

  private final boolean markdown;
  private final List<String> blocks = new ArrayList<>();

  public Markup(boolean markdown) {
    this.markdown = markdown;
  }

  public Markup text(String text) {
    return text.isBlank() ? this : add(escape(text));
  }

  /** A paragraph that starts with a few words in bold. */
  public Markup titled(String title, String text) {
    String head = markdown ? "**" + escape(title) + "**" : title;
    return add(text.isEmpty() ? head : head + " " + escape(text));
  }

  public Markup code(String language, String code) {
    if (code.isBlank()) {
      return this;
    }
    String fence = "```";
    while (code.contains(fence)) {
      fence += "`";
    }
    return add(markdown ? fence + language + "\n" + code + "\n" + fence : code);
  }

  public Markup tablegen(String code) {
    return code("tablegen", code);
  }

  private Markup add(String block) {
    blocks.add(block);
    return this;
  }

  private String escape(String text) {
    return markdown ? SPECIAL.matcher(text).replaceAll("\\\\$0") : text;
  }

  public Optional<MarkupContent> content() {
    String kind = markdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT;
    return blocks.isEmpty()
        ? Optional.empty()
        : Optional.of(new MarkupContent(kind, String.join("\n\n", blocks)));
  }
}
