package dev.laurel.admin;

/**
 * What has been stored. It takes effect in each partition when an instance gets to it.
 *
 * @param command the number of the last command; for a catalog that was in force already, its own
 * @param count how many achievements change, or how many grants, revokes or erases there are
 */
public record Receipt(int command, int count) {}
