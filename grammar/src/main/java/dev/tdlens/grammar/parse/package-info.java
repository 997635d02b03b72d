/** Turns TableGen text into syntax trees: scanning, preprocessing, parsing and error recovery. */
package dev.tdlens.grammar.parse;
