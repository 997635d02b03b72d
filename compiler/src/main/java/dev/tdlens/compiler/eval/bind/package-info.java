/** From syntax to typed terms and drafts: names are looked up and types are checked here. */
package dev.tdlens.compiler.eval.bind;
