/** Rules on scheduling models, itineraries, processors and features. */
package dev.tdlens.compiler.check.schedule;
