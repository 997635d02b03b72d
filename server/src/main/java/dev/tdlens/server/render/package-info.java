/** Writes sample runs and resolved logs as JSON, for commands and editors alike. */
package dev.tdlens.server.render;
