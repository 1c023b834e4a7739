package dev.laurel.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laurel.http.access.Binding;
import dev.laurel.server.InstanceServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class OpenApiTest {
  @Test
  void documentThatIsServedListsExactlyTheRoutes() {
    try (var serving = new InstanceServer(Binding.loopback(0), remark -> {})) {
      JsonNode document = new ApiClient(serving.server().url()).json("/openapi.json");
      List<String> served =
          serving.server().routes().stream()
              .filter(route -> route.need() != Need.PEER)
              .filter(route -> !route.path().matches("/|/console/.*"))
              .map(route -> route.method().toLowerCase(Locale.ROOT) + " " + route.path())
              .toList();

      var documented = new ArrayList<String>();
      for (var path : document.get("paths").properties()) {
        path.getValue().fieldNames().forEachRemaining(m -> documented.add(m + " " + path.getKey()));
      }

      assertThat(documented).containsExactlyInAnyOrderElementsOf(served);
    }
  }

  @Test
  void everyReferenceLeadsSomewhere() {
    JsonNode document = OpenApi.document();

    assertThat(document.findValuesAsText("$ref"))
        .isNotEmpty()
        .allMatch(reference -> document.at(reference.substring(1)).isObject());
  }

  @Test
  void answerThatStraysFromTheDocumentIsNoticed() {
    String page = "{\"player\": \"ann\", \"entries\": [%s], \"next\": null%s}";
    ApiDocument.check("LogPage", page.formatted("", ""));

    assertThatThrownBy(() -> ApiDocument.check("LogPage", page.formatted("", ", \"more\": 1")))
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> ApiDocument.check("LogPage", page.formatted("{}", "")))
        .hasMessageContaining("sequence");
  }
}
