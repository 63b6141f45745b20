#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace rocsmith {

/// Empty unless all of `text` is a number of this type.
template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

}  // namespace rocsmith
