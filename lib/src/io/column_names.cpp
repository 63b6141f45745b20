#include "io/column_names.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "io/cell_text.hpp"
#include "rocsmith/core/text.hpp"

namespace rocsmith {
namespace {

using Words = std::initializer_list<std::string_view>;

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

bool is_among(Words words, std::string_view word) { return std::ranges::find(words, word) != words.end(); }

bool has_word(std::string_view name, Words wanted) {
  return std::ranges::any_of(words_in(name), [&](const std::string& word) { return is_among(wanted, word); });
}

}  // namespace

bool is_identifier_name(std::string_view name) {
  std::string letters;
  for (const std::string& word : words_in(name)) letters += word;
  if (is_among({"id", "ids", "identifier", "barcode", "mrn", "seqn", "usubjid", "rowname", "rownames",
                "unnamed0", "patient", "subject", "sample", "participant", "specimen"},
               letters)) {
    return true;
  }
  return std::ranges::any_of(Words{"patient", "pat", "subject", "subj", "sample", "participant", "specimen",
                                   "record", "study", "donor", "row"},
                             [&](std::string_view owner) {
                               return letters.starts_with(owner) &&
                                      is_among({"id", "no", "nr", "num", "number", "code", "name"},
                                               std::string_view(letters).substr(owner.size()));
                             });
}

bool has_id_word(std::string_view name) {
  return has_word(name, {"id", "pid", "uid", "barcode", "accession"});
}

bool may_be_identifier_name(std::string_view name) {
  return name == "#" || name == "...1" ||
         has_word(name, {"no", "nr", "num", "number", "index", "row", "obs", "code", "serial", "record",
                         "case", "patient", "subject", "sample", "donor"});
}

bool is_date_name(std::string_view name) {
  return has_word(name, {"date", "datum", "dob", "datetime", "timestamp", "time", "collected", "sampled"});
}

}  // namespace rocsmith
