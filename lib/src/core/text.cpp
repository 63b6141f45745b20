#include "rocsmith/core/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace rocsmith {
namespace {

constexpr std::size_t longest_quote = 60;

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string list_of(const std::vector<std::string>& items, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < std::min(most, items.size()); ++i) text += (i > 0 ? ", " : "") + items[i];
  if (items.size() > most) text += fmt::format(" and {} more", items.size() - most);
  return text;
}

std::string in_quotes(std::string_view text) {
  if (text.size() <= longest_quote) return fmt::format("'{}'", text);
  std::size_t end = longest_quote;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U)
    --end;  // Not inside a character.
  return fmt::format("'{}...'", text.substr(0, end));
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string suggest(std::string_view unknown, const std::vector<std::string>& choices) {
  const std::string wanted = lower_case(unknown.substr(0, longest_quote));
  std::size_t least = wanted.size() / 3 + 2;
  const std::string* closest = nullptr;
  for (const std::string& choice : choices) {
    const std::size_t distance = edit_distance(wanted, lower_case(choice));
    if (distance < least && distance < wanted.size()) {
      least = distance;
      closest = &choice;
    }
  }
  if (closest != nullptr) return fmt::format("Did you mean {}?", in_quotes(*closest));
  return fmt::format("Choose from: {}.", list_of(choices));
}

}  // namespace rocsmith
