package dev.laurel.schemas;

import org.apache.kafka.common.errors.RetriableException;

/** A schema registry gave no usable answer. That says nothing about the record at hand. */
public final class RegistryException extends RetriableException {
  private final boolean refusal;

  RegistryException(String message, boolean refusal) {
    super(message);
    this.refusal = refusal;
  }

  /** Whether the registry is up and refused, so that a retry helps only after someone has acted. */
  public boolean isRefusal() {
    return refusal;
  }
}
