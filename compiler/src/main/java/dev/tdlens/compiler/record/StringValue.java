package dev.tdlens.compiler.record;

/** A string, or a block of code, which differs only in how it prints. */
public final class StringValue extends Value {
  public static final StringValue EMPTY = of("");

  private final String value;
  private final boolean code;

  public StringValue(String value, boolean code) {
    super(value);
    this.value = value;
    this.code = code;
  }

  public static StringValue of(String value) {
    return new StringValue(value, false);
  }

  public String value() {
    return value;
  }

  public boolean isCode() {
    return code;
  }

  @Override
  public Type type() {
    return Type.STRING;
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    out.append(code ? "[{" : "\"").append(value).append(code ? "}]" : "\"");
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof StringValue that && code == that.code && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }
}
