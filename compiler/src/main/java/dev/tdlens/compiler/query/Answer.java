package dev.tdlens.compiler.query;

/**
 * A question with one value. Revisions share the object for as long as the value stays equal, so a
 * reader tells by identity whether what it read still holds.
 */
final class Answer {
  final Question<?> question;
  final Object value;

  Answer(Question<?> question, Object value) {
    this.question = question;
    this.value = value;
  }
}
