package dev.laurel.testkit.scenario;

/** Scenario files are wrong. The message is every error, ready to print. */
public final class ScenarioException extends RuntimeException {
  ScenarioException(String errors) {
    super(errors);
  }
}
