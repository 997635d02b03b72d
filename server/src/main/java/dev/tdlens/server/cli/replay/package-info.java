/** The commands that show what an edit does: on recorded functions, and between two versions. */
package dev.tdlens.server.cli.replay;
