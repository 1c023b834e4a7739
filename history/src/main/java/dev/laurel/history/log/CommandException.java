package dev.laurel.history.log;

/** A command cannot be read or stored. The message is one line, ready to print. */
public final class CommandException extends RuntimeException {
  CommandException(String message) {
    super(message);
  }
}
