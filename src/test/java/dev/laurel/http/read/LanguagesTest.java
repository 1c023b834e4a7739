package dev.laurel.http.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.achievement.LocalizedText;
import dev.laurel.engine.outcome.Notice;
import java.util.LinkedHashMap;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LanguagesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          de                      | de
          DE-ch                   | de
          pt                      | pt-BR
          pt-PT, de;q=0.5         | pt-BR
          pt_BR                   | pt-BR
          fr, en;q=0.2, de;q=0.9  | de
          de;q=0                  | en
          ja                      | en
          *                       | en
          ;;q=,<b>                | en
          -                       | en
          """)
  void bestLanguageThatTheTextHasIsChosen(String header, String chosen) {
    var words = new LinkedHashMap<String, String>();
    List.of("en", "de", "pt-BR").forEach(tag -> words.put(tag, tag));

    var languages = Languages.of(header, List.of("de", "en", "fr", "pt-BR"));

    assertThat(languages.choose(new LocalizedText(words)).getValue()).isEqualTo(chosen);
  }

  @ParameterizedTest
  @ValueSource(strings = {"und", "de", "es", "fr", "ja", "pt-BR", "ko"})
  void everyNoticeHasASentenceThatNamesItsAchievement(String language) {
    for (Notice.Refusal reason : Notice.Refusal.values()) {
      assertThat(Sentences.of(notice(Notice.Kind.REFUSED, reason), "100%s", language))
          .contains("100%s");
    }
    for (Notice.Kind kind : Notice.Kind.values()) {
      assertThat(Sentences.of(notice(kind, null), "100%s", language)).contains("100%s");
    }
    assertThat(Sentences.of(notice(Notice.Kind.PROGRESS, null), "A", language))
        .contains("9.99", "10");
  }

  private static Notice notice(Notice.Kind kind, Notice.Refusal reason) {
    return new Notice(
        kind, 1, "g", "ann", null, "a", 1, List.of(), 0, null, 9.999, 10L, 90, reason, null);
  }
}
