#include "io/cells/interpret.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/cells/censoring.hpp"
#include "io/cells/labels.hpp"
#include "io/vocabulary.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {
namespace {

using Kind = Reading::Kind;

bool is_fraction(double number) { return std::isfinite(number) && number != std::floor(number); }

bool is_known(double number) { return !std::isnan(number); }

/// The user's own codes for one kind of gap.
class Codes {
 public:
  explicit Codes(const std::vector<std::string>& codes) {
    for (const std::string& code : codes) {
      words_.insert(folded(code));
      if (const auto number = plain_number(code, DecimalMark::point)) numbers_.insert(*number);
    }
  }

  [[nodiscard]] bool has_word(const std::string& text) const {
    return !words_.empty() && words_.contains(folded(text));
  }
  [[nodiscard]] bool has_number(double number) const { return is_known(number) && numbers_.contains(number); }
  [[nodiscard]] bool has_numbers() const { return !numbers_.empty(); }

 private:
  std::set<std::string> words_;
  std::set<double> numbers_;
};

struct OwnCodes {
  explicit OwnCodes(const CellCodes& codes)
      : missing(codes.missing), below(codes.below_limit), above(codes.above_limit) {}

  Codes missing;
  Codes below;
  Codes above;
};

MarkSoFar settled(MarkSoFar known, const Table& table, const std::vector<char>& as_text) {
  if (known.shown) return known;
  MarkVotes votes;
  bool has_fractions = false;
  for (std::size_t j = 0; j < table.columns.size(); ++j) {
    if (as_text[j] != 0) continue;
    const Column& column = table.columns[j];
    has_fractions = has_fractions ||
                    (known.mark != DecimalMark::unknown && std::ranges::any_of(column.numbers, is_fraction));
    for (const std::string& text : column.texts) votes.add(text);
  }
  if (!has_fractions) known.mark = votes.winner();
  known.shown = known.mark != DecimalMark::unknown;
  return known;
}

/// The meanings of one column's texts, each of which may depend on the others.
class ColumnReader {
 public:
  ColumnReader(Table& table, std::size_t j, MarkSoFar known, const OwnCodes& codes)
      : table_(table), j_(j), column_(table.columns[j]), known_(known) {
    readings_.reserve(column_.texts.size());
    for (const std::string& text : column_.texts) {
      readings_.push_back(codes.missing.has_word(text) ? Reading{Kind::missing}
                          : codes.above.has_word(text) ? Reading::beyond(Censoring::above)
                          : codes.below.has_word(text) ? Reading::beyond(Censoring::below)
                                                       : read_cell(text));
    }
    settle_gaps();
    ambiguous_with_ = mark_for_ambiguous_cells();
  }

  [[nodiscard]] bool has_stars() const { return std::ranges::any_of(readings_, &Reading::starred); }

  /// Gives each row its number, and drops the texts that no longer say anything.
  void apply(bool as_typed) {
    std::vector<std::string> texts;
    std::vector<Censoring> censoring;
    std::vector<std::int32_t> new_place(readings_.size(), -1);
    std::vector<double> values(readings_.size(), missing_value);
    for (std::size_t t = 0; t < readings_.size(); ++t) {
      const Reading& reading = readings_[t];
      if (reading.kind == Kind::missing) continue;
      const std::optional<double> value = reading.kind == Kind::number ? value_of(t, as_typed) : std::nullopt;
      if (reading.kind == Kind::number)
        values[t] = value.value_or(reading.with_point.value_or(reading.with_comma.value_or(0)));
      if (value && !as_typed && reading.censoring == Censoring::none) continue;
      new_place[t] = static_cast<std::int32_t>(texts.size());
      texts.push_back(std::move(column_.texts[t]));
      censoring.push_back(reading.censoring);
    }
    for (std::size_t row = 0; row < column_.text_of_row.size(); ++row) {
      std::int32_t& place = column_.text_of_row[row];
      if (place < 0) continue;
      column_.numbers[row] = values[place];
      place = new_place[place];
    }
    column_.texts = std::move(texts);
    if (column_.texts.empty()) column_.text_of_row = std::vector<std::int32_t>();
    if (std::ranges::count(censoring, Censoring::none) < std::ssize(censoring))
      column_.censoring_of_text = std::move(censoring);
  }

 private:
  static bool is_ambiguous(const Reading& reading) {
    return reading.with_point && reading.with_comma && *reading.with_point != *reading.with_comma;
  }

  /// "None" and "not detected" are gaps among numbers, and labels among words.
  void settle_gaps() {
    const bool has_numbers = std::ranges::any_of(column_.numbers, is_known) ||
                             std::ranges::any_of(readings_, [&](const Reading& reading) {
                               return reading.kind == Kind::number && !reading.is_bare_limit();
                             });
    const bool has_words = std::ranges::count(readings_, Kind::word, &Reading::kind) > 0;
    const bool has_plus = std::ranges::count(column_.texts, "+") > 0;
    for (Reading& reading : readings_) {
      if (reading.kind == Kind::dash) reading.kind = has_plus ? Kind::word : Kind::missing;
      if (reading.kind == Kind::nothing)
        reading.kind = has_numbers || !has_words ? Kind::missing : Kind::word;
      if (reading.is_bare_limit() && has_words && !has_numbers) reading = {};
    }
  }

  /// How to read cells like 1,234 and 1.234 in this column; unknown if only the user can say.
  [[nodiscard]] DecimalMark mark_for_ambiguous_cells() const {
    if (known_.given || std::ranges::none_of(readings_, is_ambiguous)) return known_.mark;
    const auto any_text = [&](auto test) {
      for (std::size_t t = 0; t < readings_.size(); ++t) {
        if (readings_[t].kind == Kind::number && test(readings_[t], column_.texts[t])) return true;
      }
      return false;
    };
    const char separator = known_.mark == DecimalMark::comma ? '.' : ',';
    const auto groups = [&](const Reading&, const std::string& text) {
      return text.find(separator) != std::string::npos;
    };
    if (!known_.shown) {
      // Values that all have three decimals are usual, but among whole numbers the point may mark thousands.
      const bool has_whole_numbers =
          std::ranges::any_of(column_.numbers, is_known) && known_.delimiter == '\t';
      const bool in_doubt = any_text(groups) || has_whole_numbers || known_.delimiter == ';';
      return in_doubt ? DecimalMark::unknown : DecimalMark::point;
    }
    const bool proves_grouping = any_text([&](const Reading& reading, const std::string& text) {
      return groups(reading, text) && reading.mark() == known_.mark;
    });
    if (proves_grouping || !any_text(groups)) return known_.mark;
    // Only among whole numbers is 1,234 plainly one. Elsewhere it may as well be 1.234 with the other mark.
    const bool has_fractions = std::ranges::any_of(column_.numbers, is_fraction) ||
                               any_text([&](const Reading& reading, const std::string&) {
                                 return reading.mark() != DecimalMark::unknown;
                               });
    return !has_fractions && std::ranges::any_of(column_.numbers, is_known) ? known_.mark
                                                                            : DecimalMark::unknown;
  }

  /// Empty, with the column's fault set, if the decimal mark is in doubt.
  std::optional<double> value_of(std::size_t t, bool as_typed) {
    const Reading& reading = readings_[t];
    DecimalMark mark = is_ambiguous(reading) ? ambiguous_with_ : known_.mark;
    if (!is_ambiguous(reading) && (as_typed || mark == DecimalMark::unknown))
      mark = reading.with_point ? DecimalMark::point : DecimalMark::comma;
    const std::optional<double> value = mark == DecimalMark::comma ? reading.with_comma : reading.with_point;
    if (mark != DecimalMark::unknown && value) return value;
    if (!column_.fault.empty()) return std::nullopt;
    const std::size_t row =
        std::ranges::find(column_.text_of_row, static_cast<std::int32_t>(t)) - column_.text_of_row.begin();
    const std::string cell = fmt::format("{}: {}", table_.where(row, j_), in_quotes(column_.texts[t]));
    if (is_ambiguous(reading)) {
      column_.fault = fmt::format(
          "{} is ambiguous: it is {} with --decimal point, and {} with --decimal comma. Say which.", cell,
          reading.with_point.value_or(0), reading.with_comma.value_or(0));
    } else {
      column_.fault = fmt::format(
          "{} does not fit the decimal {} {}. Use one decimal mark throughout, and name it with --decimal if "
          "need be.",
          cell, mark == DecimalMark::comma ? "comma" : "point",
          known_.given ? "that --decimal names" : "of the file's other numbers");
    }
    return std::nullopt;
  }

  const Table& table_;
  std::size_t j_;
  Column& column_;
  MarkSoFar known_;
  std::vector<Reading> readings_;
  DecimalMark ambiguous_with_ = DecimalMark::unknown;
};

/// Numeric codes become text, to be dealt with like any other code. `spelling_of` gives null for a value.
template <class Spelling>
void spell_out_codes(Column& column, Spelling spelling_of) {
  std::map<double, std::int32_t> places;
  for (std::size_t row = 0; row < column.numbers.size(); ++row) {
    double& number = column.numbers[row];
    const char* spelling = is_known(number) ? spelling_of(number) : nullptr;
    if (spelling == nullptr) continue;
    const auto [entry, is_new] = places.try_emplace(number, static_cast<std::int32_t>(column.texts.size()));
    if (is_new) column.texts.emplace_back(spelling);
    column.text_of_row.resize(column.numbers.size(), -1);
    column.text_of_row[row] = entry->second;
    number = missing_value;
  }
}

void spell_out_codes(Column& column, const OwnCodes& codes) {
  if (codes.missing.has_numbers() || codes.below.has_numbers() || codes.above.has_numbers()) {
    spell_out_codes(column, [&](double number) -> const char* {
      if (codes.missing.has_number(number)) return "NA";
      return codes.above.has_number(number) ? ">ULOQ" : codes.below.has_number(number) ? "<LOD" : nullptr;
    });
  }
  const std::map<double, std::string> labelled = codes_among_values(column);
  if (labelled.empty()) return;
  spell_out_codes(column, [&](double number) {
    const auto found = labelled.find(number);
    return found != labelled.end() ? found->second.c_str() : nullptr;
  });
}

/// Moves the undetected cells of a cycle threshold above its measured values, and returns whether there were
/// any. Where the scale is in doubt, the column gets a fault.
bool place_undetected(Table& table, std::size_t j, const OwnCodes& codes, const ReadOptions& options) {
  Column& column = table.columns[j];
  std::vector<char> is_undetected(column.texts.size());
  for (std::size_t t = 0; t < column.texts.size(); ++t)
    is_undetected[t] = static_cast<char>(vocabulary::has(vocabulary::no_cycle, lower_case(column.texts[t])));
  for (std::size_t row = 0; row < column.text_of_row.size(); ++row) {
    if (column.numbers[row] == below_limit) is_undetected[column.text_of_row[row]] = 1;
  }
  if (std::ranges::count(is_undetected, 1) == 0) return false;
  const auto known = options.undetected.find(folded(column.name));
  const Undetected side = known != options.undetected.end() ? known->second : side_of_undetected(column);
  for (std::size_t row = 0; row < column.numbers.size() && side != Undetected::below; ++row) {
    const std::int32_t t = column.text_of_row[row];
    if (t < 0 || is_undetected[t] == 0) continue;
    if (side == Undetected::above) {
      column.numbers[row] = above_limit;
      column.censoring_of_text.resize(column.texts.size());
      column.censoring_of_text[t] = Censoring::above;
    } else if (column.numbers[row] == below_limit && column.fault.empty() &&
               !codes.below.has_word(column.texts[t]) && !codes.below.has_numbers()) {
      column.fault = fmt::format(
          "{0}: {1} could rank below every measured value, or above them all if these are cycle thresholds "
          "(Ct). "
          "Say which, with --below-limit {1} or --above-limit {1}.",
          table.where(row, j), in_quotes(column.texts[t]));
    }
  }
  return side == Undetected::above;
}

}  // namespace

void interpret(Table& table, MarkSoFar known, const std::vector<char>& as_text, const Request& request) {
  known = settled(known, table, as_text);
  const OwnCodes all_codes(table.codes);
  const OwnCodes missing_codes({table.codes.missing, {}, {}});
  std::set<std::size_t> not_assays;
  for (const std::string& name : request.wanted.not_assays) {
    if (!name.empty() && table.has(name)) not_assays.insert(table.find_each(name).front());
  }
  // Among the names of assays, NA is sodium.
  const std::vector<std::string>& long_columns = request.options.long_columns;
  const std::size_t assays = long_columns.empty() ? SIZE_MAX : table.find(long_columns[0]);
  const OwnCodes none({});
  std::vector<std::string> censored;
  std::vector<std::string> cycles;
  std::vector<std::string> starred;
  for (std::size_t j = 0; j < table.columns.size(); ++j) {
    Column& column = table.columns[j];
    const bool is_id = as_text[j] != 0;  // Subject 99 is not missing because a marker's 99 is.
    const OwnCodes& codes = is_id ? none : not_assays.contains(j) ? missing_codes : all_codes;
    if (!is_id) spell_out_codes(column, codes);
    if (column.texts.empty() || j == assays) continue;
    ColumnReader reader(table, j, known, codes);
    reader.apply(is_id);

    if (is_id) continue;
    if (place_undetected(table, j, codes, request.options)) cycles.push_back(in_quotes(column.name));
    if (reader.has_stars()) starred.push_back(in_quotes(column.name));
    if (!column.censoring_of_text.empty()) censored.push_back(in_quotes(column.name));
  }
  const auto note = [&](fmt::format_string<std::string> text, const std::vector<std::string>& names) {
    if (!names.empty()) table.notes.push_back(fmt::format(text, list_of(names, 8)));
  };
  note("Values flagged with an asterisk are used as they are, in {}.", starred);
  note(
      "Censored values in {}: <x is read as half of x, and >x as x. A bare <LOD ranks below every measured "
      "training value, and a bare >ULOQ above.",
      censored);
  note("Taken as cycle thresholds (Ct), in which an undetected result ranks above every measured one: {}.",
       cycles);
}

}  // namespace rocsmith
