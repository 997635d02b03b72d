/**
 * From syntax to records, incrementally. Statements are replayed in order, and one runs again only
 * when something that it read has changed.
 */
package dev.tdlens.compiler.eval;
