package dev.tdlens.grammar.parse;

/** What the preprocessor needs from beyond the file. It is called in the order of the text. */
public interface PreprocessorHost {
  /** Defines no macro and follows no include. */
  PreprocessorHost NONE =
      new PreprocessorHost() {
        @Override
        public boolean isDefined(String macro) {
          return false;
        }

        @Override
        public void define(String macro) {}

        @Override
        public void include(String path, int start, int end) {}
      };

  boolean isDefined(String macro);

  void define(String macro);

  /** Meets an include, whose quoted path stands between the two offsets. */
  void include(String path, int start, int end);
}
