/** The results of evaluation: immutable values, defs and their numbering. */
package dev.tdlens.compiler.record;
