/** Finds, preprocesses and parses the files of a root, and keeps the parses between edits. */
package dev.tdlens.compiler.source;
