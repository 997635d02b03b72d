/** What the backend's {@code TargetLowering} sets up: legal types, actions and hooks. */
package dev.tdlens.compiler.cpp.action;
