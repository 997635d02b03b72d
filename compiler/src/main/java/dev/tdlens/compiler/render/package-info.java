/** Results as text for people: sample runs, resolved logs, and DAGs in Graphviz's language. */
package dev.tdlens.compiler.render;
