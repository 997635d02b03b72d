/**
 * Shows sample runs and resolved logs as text, JSON and Graphviz, for commands and editors alike.
 */
package dev.tdlens.server.render;
