package dev.tdlens.server.cli;

import dev.tdlens.grammar.text.ByteText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;

/** Writes {@link ByteText} as the bytes that it stands for. Each write holds whole characters. */
final class VerbatimWriter extends Writer {
  private final OutputStream out;

  VerbatimWriter(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(char[] text, int start, int length) throws IOException {
    out.write(ByteText.encode(new String(text, start, length)));
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
