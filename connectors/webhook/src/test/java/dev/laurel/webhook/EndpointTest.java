package dev.laurel.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
  @Test
  void groupIsTheUrlsOwnForGoodAndATokenInItIsNotShown() {
    var endpoint = new Endpoint("https://shop.example.com:8443/hunter2?shop=1");

    assertThat(endpoint).hasToString("https://shop.example.com:8443");
    assertThat(endpoint.group())
        .isEqualTo("webhook-6fdece3c5dfa")
        .isNotEqualTo(new Endpoint("https://shop.example.com:8443/hunter2?shop=2").group());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shop.example.com/hunter2",
        "ftp://shop.example.com/hunter2",
        "https://shop.example.com/a hunter2",
        "https://shop.example.com:99999/hunter2",
        "https://ann:hunter2@shop.example.com/"
      })
  void unusableUrlIsRefusedAndNotRepeated(String url) {
    assertThatThrownBy(() -> new Endpoint(url))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
