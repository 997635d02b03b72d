package dev.tdlens.server.lsp.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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

  /** One line of words, code and links, which {@link #paragraph} or {@link #heading} places. */
  public final class Phrase {
    private final StringBuilder out = new StringBuilder();

    public Phrase text(String text) {
      out.append(escape(text));
      return this;
    }

    public Phrase bold(String text) {
      out.append(markdown ? "**" + escape(text) + "**" : text);
      return this;
    }

    public Phrase code(String code) {
      String fence = fenceFor(code, "`");
      String gap = fence.length() > 1 ? " " : "";
      out.append(markdown ? fence + gap + code + gap + fence : code);
      return this;
    }

    /** Without an address, or in plain text, only the label is shown. */
    public Phrase link(String label, Optional<String> address) {
      if (!markdown || address.isEmpty()) {
        return text(label);
      }
      String safe = address.get().replace(" ", "%20").replace("(", "%28").replace(")", "%29");
      out.append('[').append(escape(label)).append("](").append(safe).append(')');
      return this;
    }

    @Override
    public String toString() {
      return out.toString();
    }
  }

  public Phrase phrase() {
    return new Phrase();
  }

  public Markup paragraph(Phrase phrase) {
    return add(phrase.toString());
  }

  /** A paragraph in which each phrase has a line of its own. */
  public Markup lines(List<Phrase> lines) {
    return add(
        lines.stream().map(Phrase::toString).collect(Collectors.joining(markdown ? "  \n" : "\n")));
  }

  public Markup heading(Phrase title) {
    return add(markdown ? "#### " + title : title + ":");
  }

  public Markup text(String text) {
    return add(escape(text));
  }

  /** A paragraph that starts with a few words in bold. */
  public Markup titled(String title, String text) {
    return paragraph(phrase().bold(title).text(text.isEmpty() ? "" : " " + text));
  }

  public Markup code(String language, String code) {
    if (code.isBlank()) {
      return this;
    }
    String fence = fenceFor(code, "```");
    return add(markdown ? fence + language + "\n" + code + "\n" + fence : code);
  }

  public Markup tablegen(String code) {
    return code("tablegen", code);
  }

  public Markup append(Markup other) {
    blocks.addAll(other.blocks);
    return this;
  }

  public boolean isEmpty() {
    return blocks.isEmpty();
  }

  private static String fenceFor(String code, String shortest) {
    String fence = shortest;
    while (code.contains(fence)) {
      fence += "`";
    }
    return fence;
  }

  private Markup add(String block) {
    if (!block.isBlank()) {
      blocks.add(block);
    }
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
