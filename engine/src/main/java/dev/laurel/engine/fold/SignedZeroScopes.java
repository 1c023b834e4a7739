package dev.laurel.engine.fold;

import dev.laurel.engine.achievement.Achievement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Release 0.1.0 spelled {@code string(-0.0)} with its sign. What it paid in a scope of such a name
 * is the payment of the scope that has {@code 0.0} there today.
 */
final class SignedZeroScopes {
  private static final String ZERO = "0.0";
  private static final Pattern WHOLE_ZERO = Pattern.compile("0\\.0(?!\\d)");
  // Each zero doubles the spellings.
  private static final int MOST_SPELLINGS = 64;

  private SignedZeroScopes() {}

  /** The spelling of the scope that is on record, or else today's. */
  static List<String> onRecord(
      Achievement achievement, List<String> names, Predicate<List<String>> isOnRecord) {
    List<List<String>> spellings = null;
    for (int part = 0; part < Math.min(names.size(), achievement.scoping().per().size()); part++) {
      if (names.get(part).contains(ZERO)
          && achievement.scoping().per().get(part).toString().contains("string(")) {
        spellings = spellings == null ? new ArrayList<>(List.of(names)) : spellings;
        addSigned(spellings, part, names.get(part));
      }
    }
    return spellings == null
        ? names
        : spellings.stream().filter(isOnRecord).findFirst().orElse(names);
  }

  private static void addSigned(List<List<String>> spellings, int part, String name) {
    for (Matcher zero = WHOLE_ZERO.matcher(name);
        spellings.size() < MOST_SPELLINGS && zero.find(); ) {
      int fromEnd = name.length() - zero.start();
      for (List<String> spelling : List.copyOf(spellings)) {
        var signed = new ArrayList<>(spelling);
        var text = new StringBuilder(spelling.get(part));
        signed.set(part, text.insert(text.length() - fromEnd, '-').toString());
        spellings.add(List.copyOf(signed));
      }
    }
  }
}
