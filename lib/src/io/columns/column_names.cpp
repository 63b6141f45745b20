#include "io/columns/column_names.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "io/cells/cell_text.hpp"
#include "io/vocabulary.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

namespace known = vocabulary;
using vocabulary::has;

/// In lower case: "PatientID_2" is patient, id and 2.
std::vector<std::string> words_in(std::string_view name) {
  const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  std::vector<std::string> words;
  char previous = ' ';
  const auto in_word = [&](char letter) {
    return is_lower(letter) || is_upper(letter) || is_digit(letter) ||
           static_cast<unsigned char>(letter) >= 0x80;
  };
  for (const char letter : name) {
    if (in_word(letter)) {
      if (!in_word(previous) || (is_lower(previous) && is_upper(letter))) words.emplace_back();
      words.back() += letter;
    }
    previous = letter;
  }
  for (std::string& word : words) word = lower_case(word);
  return words;
}

/// "batch2" and "stage_3" are still a batch and a stage.
std::string_view without_digits(std::string_view word) {
  return word.substr(0, word.find_last_not_of("0123456789") + 1);
}

bool is_filler(std::string_view word) { return word.empty() || has(known::filler, word); }

bool names_codes(std::string_view name, std::span<const std::string_view> anywhere,
                 std::span<const std::string_view> alone) {
  bool has_keyword = false;
  bool has_other = false;
  for (const std::string& typed : words_in(name)) {
    const std::string_view word = without_digits(typed);
    if (has(anywhere, word)) return true;
    // With digits, a short word is more likely a gene's name.
    if (has(alone, typed)) {
      has_keyword = true;
    } else if (!word.empty() && !is_filler(typed)) {
      has_other = true;
    }
  }
  return has_keyword && !has_other;
}

}  // namespace

bool has_word(std::string_view name, std::span<const std::string_view> list) {
  return std::ranges::any_of(words_in(name), [&](const std::string& word) { return has(list, word); });
}

bool is_made_of(std::string_view name, std::span<const std::string_view> list) {
  return names_codes(name, {}, list);
}

bool is_identifier_name(std::string_view name) {
  std::string letters;
  for (const std::string& word : words_in(name)) letters += word;
  const auto is_numbered = [&](std::string_view owner) {
    return letters.starts_with(owner) &&
           has(known::numberings, std::string_view(letters).substr(owner.size()));
  };
  // Alone, PT is the prothrombin time.
  return has(known::identifiers, letters) || (letters.size() > 3 && has(known::individuals, letters)) ||
         std::ranges::any_of(known::individuals, is_numbered) ||
         std::ranges::any_of(known::records, is_numbered);
}

bool has_id_word(std::string_view name) {
  const std::vector<std::string> words = words_in(name);
  if (std::ranges::any_of(words, [](const std::string& word) { return has(known::id_words, word); }))
    return true;
  if (words.size() != 1 || !words[0].ends_with("id") || has(known::not_id_words, words[0])) return false;
  return std::ranges::none_of(known::not_id_endings,
                              [&](std::string_view ending) { return words[0].ends_with(ending); });
}

bool may_be_identifier_name(std::string_view name) {
  return name == "#" || name == "...1" || name == "column 1" || has_word(name, known::perhaps_id_words);
}

bool is_date_name(std::string_view name) { return has_word(name, known::date_words); }

bool is_design_name(std::string_view name) {
  // Luminex's count of beads.
  if (words_in(name) == std::vector<std::string>{"total", "events"}) return true;
  return names_codes(name, known::design_words, known::design_names);
}

bool is_outcome_name(std::string_view name) {
  return names_codes(name, known::outcome_words, known::outcome_names);
}

bool is_follow_up_name(std::string_view name) {
  const std::vector<std::string> words = words_in(name);
  const auto is_time = [](const std::string& word) { return has(known::follow_up_words, word); };
  return std::ranges::any_of(words, is_time) && std::ranges::all_of(words, [&](const std::string& word) {
           return is_time(word) || is_filler(word) || has(known::outcome_words, word) ||
                  has(known::outcome_names, word);
         });
}

}  // namespace rocsmith
