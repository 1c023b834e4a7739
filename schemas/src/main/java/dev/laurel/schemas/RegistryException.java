package dev.laurel.schemas;

import org.apache.kafka.common.errors.RetriableException;

/** A schema registry gave no usable answer. That says nothing about the record at hand. */
public final class RegistryException extends RetriableException {
  private final boolean refusal;

  RegistryException(String message, boolean refusal) {
    super(message);
    this.refusal = refusal;
  }

  /** Whether it is up and said no, so that asking again helps only once someone has acted. */
  public boolean isRefusal() {
    return refusal;
  }
}
