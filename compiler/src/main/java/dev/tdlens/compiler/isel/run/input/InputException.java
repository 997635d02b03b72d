package dev.tdlens.compiler.isel.run.input;

/** Says why a DAG could not be read or built, in words for the user. */
public final class InputException extends RuntimeException {
  public InputException(String message) {
    super(message);
  }

  InputException(String message, Throwable cause) {
    super(message, cause);
  }
}
