package dev.laurel.rewards.delivery;

/** The group's state topic is unusable until an operator acts. The message says what to do. */
public final class GroupStateException extends RuntimeException {
  GroupStateException(String message) {
    super(message);
  }
}
