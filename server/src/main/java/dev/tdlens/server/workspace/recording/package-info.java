/** Runs {@code llc} over tests, and keeps what it selected in a file. */
package dev.tdlens.server.workspace.recording;
