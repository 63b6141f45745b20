#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "io/cells/dates.hpp"
#include "io/formats/readers.hpp"
#include "io/formats/readstat_parser.hpp"
#include "io/layout/table_builder.hpp"
#include "io/limits.hpp"
#include "io/vocabulary.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {
namespace {

enum class Package { spss, stata, sas };

struct FileKind {
  const char* name;
  Package package;
  ReadStatFormat format;
};

std::optional<FileKind> kind_of(std::string_view bytes) {
  if (bytes.starts_with("$FL2") || bytes.starts_with("$FL3"))
    return FileKind{"an SPSS file", Package::spss, readstat_parse_sav};
  // Before version 13, Stata began with its format's number, the byte order and a 1.
  const bool is_old_stata = bytes.size() > 3 && bytes[0] >= 104 && bytes[0] <= 115 &&
                            (bytes[1] == 1 || bytes[1] == 2) && bytes[2] == 1;
  if (is_old_stata || bytes.starts_with("<stata_dta>"))
    return FileKind{"a Stata file", Package::stata, readstat_parse_dta};
  if (bytes.size() > 16 && bytes.substr(12).starts_with("\xC2\xEA\x81\x60"))
    return FileKind{"a SAS file", Package::sas, readstat_parse_sas7bdat};
  if (bytes.starts_with("HEADER RECORD*******LIB"))
    return FileKind{"a SAS transport file", Package::sas, readstat_parse_xport};
  return std::nullopt;
}

/// How a package counts time in a variable that is shown as a date.
struct Calendar {
  double units_in_day;
  double days_before_1970;
};

std::optional<Calendar> calendar_of(Package package, const char* display_format) {
  constexpr double seconds = 86'400;
  constexpr double since_1582 = 141'428;
  constexpr double since_1960 = 3653;
  const std::string format = lower_case(display_format != nullptr ? display_format : "");
  const auto is = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return format.starts_with(start); });
  };
  if (package == Package::spss) {
    if (is({"date", "adate", "edate", "jdate", "sdate", "ymdhms", "moyr", "qyr", "wkyr"}))
      return Calendar{seconds, since_1582};
  } else if (package == Package::stata) {
    if (is({"%td", "%-td", "%d", "%-d"})) return Calendar{1, since_1960};
    if (is({"%tc", "%-tc"})) return Calendar{1000 * seconds, since_1960};
    // Weeks, months, quarters and half years: a day near each one's middle stands for it.
    for (const auto& [unit, in_year] : {std::pair("tw", 52), {"tm", 12}, {"tq", 4}, {"th", 2}}) {
      const double days = 365.2425 / in_year;
      if (is({fmt::format("%{}", unit), fmt::format("%-{}", unit)}))
        return Calendar{1 / days, since_1960 - days / 2};
    }
  } else {
    if (is({"datetime", "dateampm", "mdyampm", "dtdate",  "dtmonyy",  "dtwkdatx", "dtyear",
            "dtyyqc",   "nldatm",   "eurdfdt", "e8601dt", "b8601dt",  "is8601dt", "e8601dn",
            "b8601dn",  "is8601dn", "e8601dz", "b8601dz", "is8601dz", "e8601dx",  "b8601dx"}))
      return Calendar{seconds, since_1960};
    if (is({"date",   "yymm",   "mmddyy",  "ddmmyy",  "mmyy",     "monyy",   "yymon",
            "yyq",    "yyweek", "e8601da", "b8601da", "is8601da", "weekdat", "worddat",
            "julian", "nldate", "eurdf",   "minguo",  "nengo",    "monname", "downame"}) ||
        vocabulary::has(
            std::array{"year", "month", "day", "qtr", "qtrr", "weekday", "julday", "weeku", "weekv", "weekw"},
            format.substr(0, format.find_first_of("0123456789."))))
      return Calendar{1, since_1960};
  }
  return std::nullopt;
}

bool is_text(readstat_value_t value) {
  return readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING;
}

std::string_view text_in(readstat_value_t value) {
  const char* text = readstat_string_value(value);
  return text != nullptr ? trimmed(text) : "";
}

/// A 4-byte float is read as the decimal that was typed: 1.1, and not 1.10000002.
double number_in(readstat_value_t value) {
  const double number = readstat_double_value(value);
  if (readstat_value_type(value) != READSTAT_TYPE_FLOAT) return number;
  return plain_number(fmt::format("{}", readstat_float_value(value)), DecimalMark::point).value_or(number);
}

/// Passes values on to a TableBuilder. Value labels may come after the data, and so are applied last.
class Collector : public ReadStatListener {
 public:
  Collector(Package package, const Request& request) : package_(package), request_(request) {}

  void on_metadata(const readstat_metadata_t& metadata) override {
    // A count is negative if the file does not state it.
    check_size(std::max<std::int64_t>(metadata.row_count, 0), std::max<std::int64_t>(metadata.var_count, 0),
               limits::cells, request_.source);
    // ReadStat hands over Stata's fields as they are, and in a damaged file they may not end in a zero.
    const std::int64_t version = metadata.file_format_version;
    if (package_ == Package::stata) longest_set_name_ = version < 110 ? 9 : version < 118 ? 33 : 129;
  }

  void on_variable(const readstat_variable_t& variable, const char* label_set) override {
    if (builder_) refuse();
    header_.columns.emplace_back().name = tidied(variable.name);
    variables_.push_back(
        {label_set_key(label_set), calendar_of(package_, readstat_variable_get_format(&variable))});
  }

  void on_weight(const readstat_variable_t& variable) override {
    weight_ = readstat_variable_get_index(&variable);
  }

  void on_value(readstat_variable_t& variable, readstat_value_t value) override {
    if (variables_.empty()) refuse();
    if (!builder_) builder_.emplace(std::move(header_), std::span<const Row>(), 0, request_);
    add_value(*builder_, variable, value);
    if (++column_ < variables_.size()) return;
    const auto width = static_cast<std::uint32_t>(std::exchange(column_, 0));
    block_.lines.push_back(
        {++rows_, static_cast<std::uint32_t>(block_.numbers.size()) - width, width, width});
    if (block_.numbers.size() >= Block::usual_cells) builder_->append_and_clear(block_);
  }

  void on_label(const char* label_set, readstat_value_t value, const char* label) override {
    if (label == nullptr || tidied(label).empty()) return;
    LabelSet& labels = label_sets_[label_set_key(label_set)];
    if (is_text(value)) {
      labels.of_text[tidied(text_in(value))] = tidied(label);
    } else if (!std::isnan(number_in(value))) {
      labels.of_number[number_in(value)] = tidied(label);
    }
  }

  Table finish() {
    if (!builder_) throw InputError(fmt::format("{} has no rows of data", request_.source));
    if (column_ != 0) refuse();
    builder_->append_and_clear(block_);
    for (std::size_t j = 0; j < variables_.size(); ++j) {
      builder_->column(j).is_weight = j == weight_;
      const std::string& key = variables_[j].label_set;
      const auto labels = label_sets_.find(key);
      // Ids stay as they are, for two subjects may have one label.
      if (!key.empty() && labels != label_sets_.end() && builder_->as_text()[j] == 0)
        labels->second.apply(builder_->column(j));
    }
    return builder_->finish();
  }

 private:
  struct Variable {
    std::string label_set;
    std::optional<Calendar> calendar;
  };

  struct LabelSet {
    std::map<double, std::string> of_number;
    std::map<std::string, std::string> of_text;

    void apply(Column& column) const {
      column.value_labels = of_number;
      for (const auto& [code, label] : of_text) {
        if (const auto number = plain_number(code, DecimalMark::point)) column.value_labels[*number] = label;
      }
      for (std::string& text : column.texts) {
        if (const auto label = of_text.find(text); label != of_text.end()) text = label->second;
      }
    }
  };

  [[noreturn]] void refuse() const {
    throw InputError(fmt::format("{} is damaged: its values do not match its variables", request_.source));
  }

  /// SAS may add a width to a format's name, and ignores its letter case.
  [[nodiscard]] std::string label_set_key(const char* name) const {
    if (name == nullptr) return "";
    const std::string key(name, ::strnlen(name, longest_set_name_));
    return package_ == Package::sas ? lower_case(key.substr(0, key.find_last_not_of("0123456789.") + 1))
                                    : key;
  }

  void add_value(const TableBuilder& builder, readstat_variable_t& variable, readstat_value_t value) {
    const auto add_text = [&](std::string text) {
      builder.add_cell(block_, column_, {block_.store.emplace_back(std::move(text))});
    };
    if (is_text(value))
      return add_text(std::string(is_declared_missing(variable, value) ? "" : text_in(value)));
    const double number = readstat_value_is_missing(value, &variable) != 0 ? missing_value : number_in(value);
    if (const std::optional<Calendar>& calendar = variables_[column_].calendar) {
      if (auto date = iso_date(number / calendar->units_in_day - calendar->days_before_1970))
        return add_text(std::move(*date));
    }
    if (std::abs(number) > largest_marker_value) return add_text(label_of_number(number));
    block_.numbers.push_back(number);
  }

  static bool is_declared_missing(const readstat_variable_t& variable, readstat_value_t text) {
    for (int i = 0; i < readstat_variable_get_missing_ranges_count(&variable); ++i) {
      const readstat_value_t code = readstat_variable_get_missing_range_lo(&variable, i);
      if (is_text(code) && text_in(code) == text_in(text)) return true;
    }
    return false;
  }

  Package package_;
  const Request& request_;
  Header header_;
  std::vector<Variable> variables_;
  std::map<std::string, LabelSet> label_sets_;
  std::optional<TableBuilder> builder_;
  Block block_;
  std::size_t longest_set_name_ = sizeof(readstat_variable_t::format);
  std::optional<std::size_t> weight_;
  std::size_t column_ = 0;
  std::uint32_t rows_ = 0;
};

}  // namespace

bool is_statistics_file(std::string_view bytes) { return kind_of(bytes).has_value(); }

Table read_statistics_file(std::string_view bytes, const Request& request) {
  const std::optional<FileKind> kind = kind_of(bytes);
  if (!kind) throw InputError(fmt::format("{} is not an SPSS, Stata or SAS file", request.source));
  const ReadOptions& options = request.options;
  if (kind->format == readstat_parse_xport) check_transport_file(bytes, request.source);
  if (kind->format == readstat_parse_sas7bdat) refuse_deleted_rows(bytes, request.source);
  Collector collector(kind->package, request);
  if (options.catalog) {
    if (kind->package != Package::sas)
      throw InputError(fmt::format("--catalog has no effect on {}, which is {}", request.source, kind->name));
    parse_with_readstat(readstat_parse_sas7bcat, Bytes(*options.catalog).view(), *options.catalog,
                        options.encoding, collector);
  }
  parse_with_readstat(kind->format, bytes, request.source, options.encoding, collector);
  Table table = collector.finish();
  table.format = kind->name;
  return table;
}

}  // namespace rocsmith
