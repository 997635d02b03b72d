/** Rules that rest on what nodes and instructions compute. */
package dev.tdlens.compiler.check.meaning;
