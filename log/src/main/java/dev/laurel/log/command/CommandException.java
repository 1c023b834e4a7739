package dev.laurel.log.command;

/** A command cannot be read or stored. The message is one line, ready to print. */
public final class CommandException extends RuntimeException {
  public CommandException(String message) {
    super(message);
  }
}
